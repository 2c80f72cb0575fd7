package dev.millrace.extract.database;

import dev.millrace.model.parameter.Parameters;
import dev.millrace.sql.Expression;
import dev.millrace.sql.SqlDialect;
import dev.millrace.store.RowWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** All that differs between the kinds of source database. SQL outside a dialect must run on every one of them. */
public interface Dialect {
    SqlDialect syntax();

    /** With {@link #transactionSetup}, how a session comes to read values exactly, in UTC, and can go back to the source's zone. */
    Login login(String url);

    record Login(Class<? extends java.sql.Driver> driver, String url, Map<String, String> properties, String setup) {}

    /**
     * The statements that each transaction starts with, where settings can end with it. Then nothing runs outside a
     * transaction, and a pooler may give each one another session of the server.
     */
    default Optional<String> transactionSetup() {
        return Optional.empty();
    }

    /** The tables of these names in any schema, or with no names all of users' tables that the login can read. */
    List<SourceTable> describe(Session session, Set<String> names);

    /** Those of {@code others} whose rows may show in {@code table}. It errs on the side of too many. */
    List<SourceTable> showingIn(Session session, SourceTable table, List<SourceTable> others);

    /** Starts a read-only transaction that sees all the tables as they are now. */
    void beginSnapshot(Session session, Collection<SourceTable> tables);

    /** The SQL that starts the session's snapshot in another session; empty where a snapshot can't be shared. */
    Optional<String> shareSnapshot(Session session, Collection<SourceTable> tables);

    /** Conditions that split a table into so many parts, which are cheap to read side by side; none if it can't be. */
    List<String> ranges(Session session, SourceTable table, int count);

    /** Who may yet write rows with values of that cursor column. */
    Writers writers(Session session, SourceTable table, SourceColumn cursor);

    Zones zones();

    /**
     * A user's filter, with no encrypted parameter's value where the server would log it. Call it before the snapshot.
     *
     * @param scope the tables whose columns it may name, outermost first
     */
    Filter filter(Session session, Expression expression, Parameters parameters, List<SourceTable> scope);

    /** @param prepare what a session must do in its snapshot before it runs the SQL */
    record Filter(String sql, Consumer<Session> prepare) {}

    /** Streams the rows. */
    void read(Connection connection, Select select, RowSink sink) throws SQLException, IOException;

    /** Streams the rows in the datasets' CSV dialect, and gives their number. */
    default long copy(Connection connection, Select select, OutputStream out) throws SQLException, IOException {
        try (RowWriter rows = new RowWriter(out)) {
            read(connection, select, rows::write);
            return rows.rows();
        }
    }

    /** Asks the server to stop the statement that runs. */
    void cancel(Connection connection) throws SQLException;

    String asText(String expression);

    /** The column as SQL that can be compared with that text column. */
    String comparableTo(SourceColumn text, SourceColumn column);

    /** A value to compare the column with. A text that is no such value fails, here or at the source. */
    String literal(SourceColumn column, String text);

    /** The condition that the column holds nothing to order rows by. */
    String hasNoValue(SourceColumn column);

    /** What an exception of the driver means. During a login, anything but an outage counts as a refusal. */
    SourceError classify(SQLException thrown);
}
