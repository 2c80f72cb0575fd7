package dev.millrace.extract.database;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Execution;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** One connection to a source, for one thread. Cancelling the job ends whatever it is doing. */
public final class Session implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Session.class);

    private final Source source;
    private final Source.Loan loan;
    private final Connection connection;
    private final Execution execution;
    private Execution.@Nullable Registration onCancel;
    private boolean ended;
    private boolean inSourceZone;
    private boolean leftUtc;

    public interface RowHandler {
        void handle(ResultSet row) throws SQLException;
    }

    private interface Call<T> {
        T run() throws SQLException, IOException;
    }

    Session(Source source, Source.Loan loan, Execution execution) {
        this.source = source;
        this.loan = loan;
        this.connection = loan.connection();
        this.execution = execution;
        try {
            onCancel = execution.onCancel(this::abandon);
        } catch (Failure stopped) {
            close();
            throw stopped;
        }
    }

    public Source source() {
        return source;
    }

    public Dialect dialect() {
        return source.dialect();
    }

    /** The server's product and version. It also shows that the session can be set up. */
    public String version() {
        return call(() -> connection.getMetaData().getDatabaseProductName() + " "
                + connection.getMetaData().getDatabaseProductVersion());
    }

    public int majorVersion() {
        return translated(() -> connection.getMetaData().getDatabaseMajorVersion());
    }

    /** The driver's own view of the connection. */
    public <T> T unwrap(Class<T> type) {
        return translated(() -> connection.unwrap(type));
    }

    public List<SourceTable> describe(Set<String> names) {
        return source.catalog().apply(this, names);
    }

    /** Starts a transaction with these statements. It lasts until {@link #end}, or until the session is closed. */
    public void begin(String sql) {
        translated(() -> start(sql));
    }

    /** The settings come second, since a snapshot must be chosen before the first query. */
    private boolean start(String sql) throws SQLException {
        connection.setAutoCommit(false);
        return send(sql
                + dialect()
                        .transactionSetup()
                        .map(setup -> ";" + setup
                                + (inSourceZone ? ";" + dialect().zones().enter(true) : ""))
                        .orElse(""));
    }

    /** Rolls the transaction back, if there is one. */
    public void end() {
        try {
            if (!connection.isClosed() && !connection.getAutoCommit()) {
                connection.rollback();
                connection.setAutoCommit(true);
            }
        } catch (SQLException e) {
            abandon();
        }
    }

    /** Runs several statements on one session of the server. */
    public <T> T together(Supplier<T> statements) {
        return call(statements::get);
    }

    public void execute(String sql) {
        call(() -> send(sql));
    }

    private boolean send(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            return statement.execute(sql);
        }
    }

    /** For a small result. */
    public void forEachRow(String sql, RowHandler handler, String... parameters) {
        call(() -> {
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                for (int index = 0; index < parameters.length; index++) {
                    statement.setString(index + 1, parameters[index]);
                }
                try (ResultSet rows = statement.executeQuery()) {
                    while (rows.next()) {
                        handler.handle(rows);
                    }
                }
                return true;
            }
        });
    }

    public List<String> column(String sql) {
        List<String> values = new ArrayList<>();
        forEachRow(sql, row -> values.add(row.getString(1)));
        return values;
    }

    /** For the statements that follow. */
    public void enter(Zone zone) {
        if (zone.ofSource() != inSourceZone) {
            leftUtc = dialect().transactionSetup().isEmpty();
            execute(dialect().zones().enter(zone.ofSource()));
            inSourceZone = zone.ofSource();
        }
    }

    public void read(Select select, RowSink sink) {
        enter(select.zone());
        stream(() -> {
            dialect().read(connection, select, sink);
            return true;
        });
    }

    public long copy(Select select, OutputStream out) {
        enter(select.zone());
        return stream(() -> dialect().copy(connection, select, out));
    }

    /** A connection that was left in the middle of a result is of no further use. */
    private <T> T stream(Call<T> streaming) {
        return call(() -> {
            boolean finished = false;
            try {
                T result = streaming.run();
                finished = true;
                return result;
            } finally {
                if (!finished) {
                    abandon();
                }
            }
        });
    }

    /** In a transaction of its own, if none is open and the dialect's settings need one. */
    private <T> T call(Call<T> call) {
        return translated(() -> {
            if (!connection.getAutoCommit() || dialect().transactionSetup().isEmpty()) {
                return call.run();
            }
            try {
                start("");
                return call.run();
            } finally {
                end();
            }
        });
    }

    private <T> T translated(Call<T> call) {
        try {
            return call.run();
        } catch (SQLException | IOException | RuntimeException e) {
            execution.checkActive();
            for (Throwable cause = e; cause != null && !(cause instanceof Failure); cause = cause.getCause()) {
                if (cause instanceof SQLException refusal) {
                    throw source.failure(refusal);
                }
            }
            throw Failure.of(e);
        }
    }

    /** Stops the running statement and drops the connection. Any thread may call it. */
    public synchronized void abandon() {
        if (!ended) {
            ended = true;
            quietly(() -> dialect().cancel(connection));
            quietly(() -> connection.abort(Runnable::run));
        }
    }

    @Override
    public void close() {
        if (onCancel != null) {
            onCancel.close();
        }
        synchronized (this) {
            if (!ended) {
                end();
            }
            try {
                if (!ended && leftUtc) {
                    send(dialect().zones().enter(false));
                }
            } catch (SQLException e) {
                abandon();
            }
            ended = true;
        }
        quietly(loan.giveBack());
    }

    /** All rows have been read, or the job has failed for a reason that matters more. */
    private void quietly(AutoCloseable ending) {
        try {
            ending.close();
        } catch (Exception e) {
            LOG.debugf(e, "Could not end a session of connection '%s' cleanly", source.name());
        }
    }
}
