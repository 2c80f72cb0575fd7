package dev.millrace.transform.h2;

import static java.util.Objects.requireNonNull;

import dev.millrace.sql.H2Settings;
import dev.millrace.sql.Withheld;
import dev.millrace.store.RowWriter;
import dev.millrace.transform.child.ChildFolder;
import dev.millrace.transform.child.ChildLoop;
import dev.millrace.transform.child.Guest;
import dev.millrace.transform.child.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import org.h2.Driver;
import org.h2.api.ErrorCode;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.jdbc.JdbcException;
import org.h2.jdbc.JdbcResultSet;
import org.h2.message.DbException;
import org.h2.result.ResultInterface;
import org.jspecify.annotations.Nullable;

/** H2 in a child process: a new database for each session, set up by its administrator and queried by a plain user. */
public final class H2Guest implements Guest {
    /** Followed by statements for the administrator. */
    static final String SET_UP = "set up";
    /**
     * Followed by the query, the file to write, the most rows and whether the query holds secrets. Gives the number of rows,
     * then each label and type.
     */
    static final String SELECT = "select";

    /** The states whose reasons are about the SQL itself: its syntax, its names and its grouping. */
    private static final String OF_THE_SQL = "42.*|90016|90022|90059";

    private int databases;
    private boolean holdsSecrets;
    private @Nullable Connection administrator;
    private @Nullable Connection reader;

    public static void main(String[] arguments) {
        // H2 takes its weeks from the default locale, and Britain's are ISO's. Names and currency stay American.
        Locale.setDefault(Locale.forLanguageTag("en-US-u-cu-usd-rg-gbzzzz"));
        Locale.setDefault(Locale.Category.FORMAT, Locale.US);
        ChildLoop.serve(new H2Guest(), ChildFolder.own());
    }

    @Override
    public void open() throws SQLException {
        String url = "jdbc:h2:mem:job" + ++databases;
        administrator = connect(url + H2Settings.DATABASE, "administrator");
        setUp(List.of(
                H2Settings.TIMESTAMPTZ, "CREATE USER reader PASSWORD ''", "GRANT SELECT ON SCHEMA public TO reader"));
        reader = connect(url + H2Settings.SESSION + ";LAZY_QUERY_EXECUTION=TRUE", "reader");
    }

    @Override
    public List<List<@Nullable String>> answer(List<String> request) throws SQLException, IOException {
        holdsSecrets = request.get(0).equals(SELECT) && Boolean.parseBoolean(request.get(4));
        if (request.get(0).equals(SELECT)) {
            return select(request.get(1), Path.of(request.get(2)), Long.parseLong(request.get(3)));
        }
        setUp(request.subList(1, request.size()));
        return List.of();
    }

    private void setUp(List<String> statements) throws SQLException {
        try (Statement statement = requireNonNull(administrator).createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    private List<List<@Nullable String>> select(String sql, Path file, long limit) throws SQLException, IOException {
        try (Statement statement = requireNonNull(reader).createStatement();
                RowWriter out = new RowWriter(Files.newOutputStream(file))) {
            // Unlike a statement, which would run any that follow too, this parses exactly one.
            ((SessionLocal) ((JdbcConnection) reader).getSession()).prepare(sql);
            statement.setEscapeProcessing(false);
            JdbcResultSet rows = (JdbcResultSet) statement.executeQuery(sql);
            ResultInterface result = rows.getResult();
            @Nullable String[] cells = new String[result.getVisibleColumnCount()];
            while (out.rows() < limit && rows.next()) {
                for (int column = 0; column < cells.length; column++) {
                    cells[column] = H2Values.text(result.currentRow()[column]);
                }
                out.write(cells);
            }
            List<List<@Nullable String>> reply = new ArrayList<>();
            reply.add(List.of(Long.toString(out.rows())));
            for (int column = 0; column < cells.length; column++) {
                reply.add(List.of(result.getAlias(column), H2Values.postgresType(result.getColumnType(column))));
            }
            return reply;
        } catch (DbException e) {
            throw e.getSQLException();
        }
    }

    @Override
    public Outcome classify(SQLException error) {
        return switch (error.getErrorCode()) {
            case ErrorCode.OUT_OF_MEMORY -> Outcome.OUT_OF_MEMORY;
            case ErrorCode.COLUMN_NOT_FOUND_1 -> Outcome.UNKNOWN_COLUMN;
            default -> Outcome.REFUSED;
        };
    }

    /** Leaves out the statement, which is not the author's text and may hold a secret. */
    @Override
    public String explain(SQLException error) {
        if (holdsSecrets && !String.valueOf(error.getSQLState()).matches(OF_THE_SQL)) {
            return Withheld.REASON.formatted("SQL state " + error.getSQLState());
        }
        String reason = error instanceof JdbcException own ? own.getOriginalMessage() : error.getMessage();
        return String.valueOf(reason)
                .replaceFirst(
                        "(?s)^(Syntax error) in SQL statement .*\\[\\*](\\w*).*?(; expected .*)?$", "$1 at '$2'$3");
    }

    @Override
    public void close() throws SQLException {
        requireNonNull(reader).close();
        requireNonNull(administrator).close();
        // Only a collection unmaps the inputs, and until then their disk space is not free.
        if (MappedRows.takeBytesMapped() > 16 << 20) {
            System.gc();
        }
    }

    private static Connection connect(String url, String user) throws SQLException {
        Properties login = new Properties();
        login.setProperty("user", user);
        login.setProperty("password", "");
        return Driver.load().connect(url, login);
    }
}
