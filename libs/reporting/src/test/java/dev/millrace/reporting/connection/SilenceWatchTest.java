package dev.millrace.reporting.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;
import dev.millrace.reporting.Jdbc;
import dev.millrace.testing.TestPgBouncer;
import dev.millrace.testing.TestPostgres;
import dev.millrace.testing.TestRelay;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyOut;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SilenceWatchTest {
    private final TestPostgres database = TestPostgres.newDatabase().execute("CREATE TABLE t (a text)");
    private final TestRelay relay = new TestRelay(database.port());

    SilenceWatchTest() throws IOException {}

    @AfterEach
    void stop() throws IOException {
        relay.close();
    }

    @Test
    void aSilentConnectionFailsAsAnOutageAndItsLocksAreReleased() throws SQLException {
        try (Connection connection = connect("postgres")) {
            connection.setAutoCommit(false);
            Jdbc.update(connection, "LOCK TABLE t");
            relay.silence();

            assertSilent(() -> Jdbc.update(connection, "DELETE FROM t"));
        }
        await().until(() -> database.column("SELECT pid FROM pg_locks WHERE relation = 't'::regclass")
                .isEmpty());
    }

    @Test
    void soDoesOneInTheMiddleOfAResult() throws SQLException {
        try (Connection connection = connect("postgres")) {
            CopyOut rows = Jdbc.copyApi(connection).copyOut("COPY (SELECT generate_series(1, 100000000)) TO STDOUT");
            relay.silence();

            assertSilent(() -> {
                while (rows.isActive()) {
                    rows.readFromCopy();
                }
            });
        }
    }

    @Test
    void soDoesOneThatTakesNoMoreRows() throws SQLException {
        byte[] row = ("x".repeat(1 << 20) + "\n").getBytes(UTF_8);
        try (Connection connection = connect("postgres")) {
            CopyIn rows = Jdbc.copyApi(connection).copyIn("COPY t FROM STDIN");
            relay.silence();

            assertSilent(() -> {
                for (int count = 0; count < 100; count++) {
                    rows.writeToCopy(row, 0, row.length);
                }
            });
        }
    }

    @Test
    void soDoesOneToAServerThatAnswersNobodyAndANewLogin() throws SQLException {
        try (Connection connection = connect("postgres")) {
            relay.silenceForGood();

            assertSilent(() -> Jdbc.update(connection, "DELETE FROM t"));
            assertSilent(() -> connect("postgres"));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 1})
    void aLongQueryGoesOnEvenIfTheLoginHasNoSecondConnection(int connectionLimit) throws SQLException {
        database.execute("CREATE ROLE %s LOGIN CONNECTION LIMIT %d".formatted(database.name(), connectionLimit));
        try (Connection connection = connect(database.name())) {
            assertThat(TestPostgres.column(connection, "SELECT 1 FROM pg_sleep(2.5)"))
                    .containsExactly("1");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void soDoesOneBehindAPooler(int poolSize) throws SQLException {
        assumeTrue(TestPgBouncer.isExpected(), TestPgBouncer.MISSING);
        try (TestPgBouncer pooler = TestPgBouncer.start(
                        database.url(), "postgres", "pool_mode = transaction\ndefault_pool_size = " + poolSize);
                Connection connection = connect(pooler.url(), "postgres", Duration.ofMillis(500))) {
            assertThat(TestPostgres.column(connection, "SELECT 1 FROM pg_sleep(6)"))
                    .containsExactly("1");
        }
    }

    @Test
    void aSlowReaderIsLeftAlone() throws Exception {
        try (Connection connection = connect("postgres")) {
            CopyOut rows = Jdbc.copyApi(connection)
                    .copyOut("COPY (SELECT repeat('x', 1000) FROM generate_series(1, 30000)) TO STDOUT");
            Thread.sleep(1500);
            while (rows.isActive()) {
                rows.readFromCopy();
            }
            assertThat(rows.getHandledRowCount()).isEqualTo(30_000);
        }
    }

    private Connection connect(String user) throws SQLException {
        return connect(
                "jdbc:postgresql://127.0.0.1:%d/%s".formatted(relay.port(), database.name()),
                user,
                Duration.ofMillis(200));
    }

    private static Connection connect(String url, String user, Duration period) throws SQLException {
        Properties properties = new Properties();
        properties.putAll(Map.of(
                "user",
                user,
                "password",
                "test-password",
                "loginTimeout",
                "20",
                "sslmode",
                "disable",
                "assumeMinServerVersion",
                "11"));
        return new WatchedPostgres(period).connect(url, properties);
    }

    private static void assertSilent(ThrowingCallable call) {
        assertThatThrownBy(call)
                .hasRootCauseMessage("The connection went silent")
                .satisfies(
                        thrown -> assertThat(Failure.of(thrown).code().fault()).isEqualTo(Fault.OUTSIDE));
    }
}
