package dev.millrace.testing;

import dev.millrace.model.connection.PostgresConnection;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** One real PostgreSQL for all the tests of a JVM. Its superuser is {@code postgres}, and any password will do. */
public final class TestPostgres {
    private static final EmbeddedPostgres SERVER = start();
    private static final AtomicInteger DATABASES = new AtomicInteger();

    private final String name;

    private TestPostgres(String name) {
        this.name = name;
    }

    /** An empty database. */
    public static TestPostgres newDatabase() {
        String name = "test_" + DATABASES.incrementAndGet();
        new TestPostgres("postgres").execute("CREATE DATABASE " + name);
        return new TestPostgres(name);
    }

    public String name() {
        return name;
    }

    public int port() {
        return SERVER.getPort();
    }

    public String url() {
        return "jdbc:postgresql://127.0.0.1:" + port() + "/" + name;
    }

    public PostgresConnection definition(String connectionName) {
        return Requests.definition(
                "{kind: Connection, name: %s, type: postgres, url: '%s', user: postgres, password: test-password}"
                        .formatted(connectionName, url()),
                PostgresConnection.class);
    }

    public java.sql.Connection connect() throws SQLException {
        return DriverManager.getConnection(url(), "postgres", "test-password");
    }

    /** Runs a script as the superuser. */
    public TestPostgres execute(String script) {
        try (var connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute(script);
            return this;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The first column of each row, as text. */
    public List<String> column(String select) {
        try (var connection = connect()) {
            return column(connection, select);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The same, from any database. */
    public static List<String> column(java.sql.Connection connection, String select) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(select)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        }
    }

    private static EmbeddedPostgres start() {
        try {
            return EmbeddedPostgres.builder()
                    .setPGStartupWait(Duration.ofMinutes(1))
                    .setLocaleConfig("locale", "C")
                    .setServerConfig("timezone", "America/Denver")
                    .setServerConfig("max_prepared_transactions", "2")
                    .setServerConfig("logging_collector", "on")
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
