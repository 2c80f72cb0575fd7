package dev.millrace.extract;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.model.connection.DatabaseConnection;
import dev.millrace.model.connection.MysqlConnection;
import dev.millrace.model.connection.PostgresConnection;
import dev.millrace.model.definition.Documents;
import dev.millrace.model.secret.Secret;
import dev.millrace.testing.Processes;
import dev.millrace.testing.TestMariaDb;
import dev.millrace.testing.TestPostgres;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Callable;

/**
 * A new source database, which the connection {@code source} reads with nothing but the right to SELECT.
 *
 * @param instantType its type for a point in time
 */
record Database(DatabaseConnection definition, Callable<Connection> writer, String instantType) {

    static Database postgres() {
        TestPostgres server = TestPostgres.newDatabase();
        String login = "reader_" + server.name();
        server.execute(
                "CREATE ROLE %1$s LOGIN; ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO %1$s; ALTER DEFAULT PRIVILEGES GRANT USAGE ON SCHEMAS TO %1$s"
                        .formatted(login));
        return new Database(
                new PostgresConnection("source", null, null, server.url(), login, new Secret("test-password"), null),
                server::connect,
                "timestamptz");
    }

    /** Where MariaDB is missing the test is skipped, but in CI it fails. */
    static Database mariaDb() {
        assumeTrue(TestMariaDb.isInstalled() || Processes.inCi(), TestMariaDb.MISSING);
        TestMariaDb server = TestMariaDb.newDatabase();
        return new Database(server.definition("source"), server::connect, "timestamp(6) NULL");
    }

    /** Its connection with another URL or login. */
    DatabaseConnection with(String field, String value) {
        return (DatabaseConnection) Documents.read(
                Documents.write(definition).put("password", "test-password").put(field, value));
    }

    /** Runs a script as the superuser, in UTC. {@code INSTANT} stands for {@link #instantType}. */
    Database execute(String script) {
        try (Connection connection = connect()) {
            execute(connection, script.replace("INSTANT", instantType));
            return this;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Runs a script in a transaction, and leaves that open. */
    Connection begin(String script) throws SQLException {
        Connection connection = connect();
        connection.setAutoCommit(false);
        execute(connection, script);
        return connection;
    }

    /** Whether a statement in this database is inside {@code sleep} or {@code pg_sleep}. */
    boolean isSleeping() throws SQLException {
        String sleepers = definition instanceof MysqlConnection
                ? "SELECT id FROM information_schema.processlist WHERE db = database() AND state = 'User sleep'"
                : "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'";
        try (Connection connection = connect()) {
            return !TestPostgres.column(connection, sleepers).isEmpty();
        }
    }

    Connection connect() {
        try {
            Connection connection = writer.call();
            execute(
                    connection,
                    definition instanceof MysqlConnection
                            ? "SET time_zone = '+00:00', sql_mode = ''"
                            : "SET TimeZone = 'UTC'");
            return connection;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
