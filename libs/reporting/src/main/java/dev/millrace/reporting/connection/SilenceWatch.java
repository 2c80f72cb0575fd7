package dev.millrace.reporting.connection;

import static java.util.Objects.requireNonNull;

import dev.millrace.model.stage.Parallel;
import dev.millrace.reporting.connection.Witness.Report;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Closes a database connection that has gone silent. No time limit can tell that from a long query, so while a read or
 * write stands still, a {@link Witness} asks the server what the session is doing.
 */
public final class SilenceWatch {
    /** The time between two looks at a connection. */
    public static final Duration PERIOD = Duration.ofSeconds(5);

    private static final System.Logger LOG = System.getLogger(SilenceWatch.class.getName());
    private static final Executor THREADS = Executors.newCachedThreadPool(Parallel.daemons("silence"));

    /** Troubles of the connection, less the refusals of a server or a pooler, as when it has no room for another login. */
    private static final String NO_ANSWER = "08(?!004|P01).*";

    /** One report could be from just as the answer set out. */
    private static final int WAITING_REPORTS = 2;

    /** An overloaded server is slow to let a witness in, and a load balancer may send one to another server. */
    private static final int MISSING_REPORTS = 8;

    /** Spares the server a login every few seconds during a long query. */
    private static final int LOOKS_BETWEEN_QUESTIONS = 6;

    /** Less than the time between two looks. */
    private static final int ANSWER_MILLIS = 3000;

    private final Login login;
    private final Properties properties;
    private final Duration period;
    private final Executor later;
    private volatile @Nullable WatchedSocket socket;
    private volatile @Nullable Witness witness;
    private volatile boolean loggingIn = true;
    private @Nullable CompletableFuture<Report> question;
    private long transfer;
    private int pause;
    private int waiting;
    private int missing;

    public interface Login {
        Connection connect(Properties properties) throws SQLException;
    }

    public interface Witnesses {
        Witness of(Connection connection) throws SQLException;
    }

    private SilenceWatch(Login login, Properties properties, Duration period) {
        this.login = login;
        this.properties = (Properties) properties.clone();
        this.properties.setProperty("socketFactory", WatchedSockets.class.getName());
        this.period = period;
        later = CompletableFuture.delayedExecutor(period.toMillis(), TimeUnit.MILLISECONDS, THREADS);
    }

    /** For a driver that takes the property {@code socketFactory}. The login is watched too. */
    public static Connection connect(Login login, Properties properties, Witnesses witnesses, Duration period)
            throws SQLException {
        SilenceWatch watch = new SilenceWatch(login, properties, period);
        Connection connection = watch.logIn();
        watch.witness = witnesses.of(connection);
        return connection;
    }

    private Connection logIn() throws SQLException {
        later.execute(this::look);
        WatchedSockets.WATCHER.set(this::follow);
        try {
            return login.connect(properties);
        } finally {
            loggingIn = false;
            WatchedSockets.WATCHER.remove();
        }
    }

    /** Watched too, but with no witness of its own. */
    private Connection secondConnection() throws SQLException {
        return new SilenceWatch(login, properties, period).logIn();
    }

    /** A driver may try several hosts, and keeps the last. */
    private void follow(WatchedSocket opened) {
        if (loggingIn) {
            socket = opened;
        }
    }

    private synchronized void look() {
        WatchedSocket watched = socket;
        if (watched != null && isSilent(watched.transfer())) {
            cut(watched);
        }
        if (loggingIn || (watched != null && !watched.isClosed())) {
            later.execute(this::look);
        }
    }

    private boolean isSilent(long current) {
        if (current == 0 || current != transfer) {
            transfer = current;
            question = null;
            pause = waiting = missing = 0;
            return false;
        }
        if (question != null) {
            Report report = question.getNow(Report.MISSING);
            waiting = report == Report.WAITING ? waiting + 1 : 0;
            missing = report == Report.WORKING ? 0 : missing + 1;
            pause = report == Report.WORKING ? LOOKS_BETWEEN_QUESTIONS : 0;
            question = question.isDone() ? null : question;
        }
        if (waiting >= WAITING_REPORTS || missing >= MISSING_REPORTS) {
            return true;
        }
        if (question == null && pause-- <= 0) {
            question = CompletableFuture.supplyAsync(this::ask, THREADS);
        }
        return false;
    }

    private Report ask() {
        Witness asked = witness;
        if (asked == null) {
            return Report.MISSING;
        }
        boolean loggedIn = false;
        try (Connection second = secondConnection()) {
            loggedIn = true;
            // A pooler with no session to spare lets the witness in, and then keeps it waiting behind the very query.
            second.setNetworkTimeout(Runnable::run, ANSWER_MILLIS);
            return asked.ask(second);
        } catch (SQLException e) {
            return loggedIn || !String.valueOf(e.getSQLState()).matches(NO_ANSWER) ? Report.WORKING : Report.MISSING;
        }
    }

    private void cut(WatchedSocket silent) {
        LOG.log(
                System.Logger.Level.WARNING,
                "The connection to the database at " + silent.getRemoteSocketAddress()
                        + " has gone silent, and is closed");
        try {
            silent.cut();
            if (waiting > 0) {
                try (Connection second = secondConnection()) {
                    requireNonNull(witness).end(second);
                }
            }
        } catch (IOException | SQLException e) {
            LOG.log(System.Logger.Level.DEBUG, "The silent session is left to the server", e);
        }
    }
}
