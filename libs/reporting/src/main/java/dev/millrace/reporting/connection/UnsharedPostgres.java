package dev.millrace.reporting.connection;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGConnection;

/**
 * The driver for the control and reporting databases, whose sessions keep locks and settings. It refuses a pooler that
 * shares the server's sessions among its clients, before anything is set. One in session mode will do.
 */
public final class UnsharedPostgres extends Driver {
    private static final String SHARED = """
            The connection of '%s' leads through a pooler in transaction or statement mode, which would pass Millrace's \
            locks and settings on to other clients; put the server's own address in the URL, or set pool_mode to session""";

    /** The driver's own state for a login that will not be had. */
    private static final String REJECTED = "08004";

    /** Addresses and logins found to be in session mode. Their pool may have no room for a second connection later on. */
    private static final Set<String> UNSHARED = ConcurrentHashMap.newKeySet();

    private final Driver driver = new WatchedPostgres();

    @Override
    public @Nullable Connection connect(String url, Properties properties) throws SQLException {
        Connection connection = driver.connect(url, properties);
        try {
            if (connection != null && isShared(connection, url, properties)) {
                throw new SQLException(SHARED.formatted(properties.getProperty("user")), REJECTED);
            }
            return connection;
        } catch (SQLException e) {
            requireNonNull(connection).close();
            throw e;
        }
    }

    /**
     * At the login, a pooler names a process that it has made up. It lends either the session that came back last, which
     * shows as one process for two clients, or each in turn, which shows as two for one.
     */
    private boolean isShared(Connection connection, String url, Properties properties) throws SQLException {
        String login = properties.getProperty("user") + "@" + url;
        int process = processOf(connection);
        if (process == connection.unwrap(PGConnection.class).getBackendPID() || UNSHARED.contains(login)) {
            return false;
        }
        if (processOf(connection) != process) {
            return true;
        }
        try (Connection second = requireNonNull(driver.connect(url, properties))) {
            if (processOf(second) == process || processOf(connection) != process) {
                return true;
            }
        }
        UNSHARED.add(login);
        return false;
    }

    /** Not prepared, since the statement's name would stay in the session. */
    private static int processOf(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT pg_backend_pid()")) {
            row.next();
            return row.getInt(1);
        }
    }
}
