package dev.millrace.reporting.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.reporting.Reporting;
import dev.millrace.reporting.sandbox.SandboxLimits;
import dev.millrace.reporting.sandbox.Sandboxes;
import dev.millrace.testing.TestPgBouncer;
import dev.millrace.testing.TestPostgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnsharedPostgresTest {
    private static final String PASSWORD = "test-password";

    private final TestPostgres database = TestPostgres.newDatabase();

    private TestPgBouncer pooler(String mode, String setting) {
        assumeTrue(TestPgBouncer.isExpected(), TestPgBouncer.MISSING);
        return TestPgBouncer.start(database.url(), "postgres", "pool_mode = " + mode, setting);
    }

    private static Connection connect(TestPgBouncer pooler) throws SQLException {
        Properties login = new Properties();
        login.putAll(Map.of("user", "postgres", "password", PASSWORD));
        return new UnsharedPostgres().connect(pooler.url(), login);
    }

    @ParameterizedTest
    @CsvSource({"transaction, 0, 1", "transaction, 0, 3", "transaction, 1, 2", "transaction, 1, 3", "statement, 0, 1"})
    void aPoolerThatSharesSessionsIsRefusedHoweverItLendsThem(String mode, int roundRobin, int sessions)
            throws SQLException {
        try (TestPgBouncer pooler = pooler(mode, "server_round_robin = " + roundRobin)) {
            List<Connection> others = new ArrayList<>();
            for (int index = 0; index < sessions; index++) {
                Connection other = DriverManager.getConnection(pooler.url(), "postgres", PASSWORD);
                others.add(other);
                other.setAutoCommit(sessions == 1);
                TestPostgres.column(other, "SELECT 1");
            }
            for (Connection other : others) {
                other.setAutoCommit(true);
                other.close();
            }

            assertThatThrownBy(() -> connect(pooler)).hasMessageContaining("set pool_mode to session");
        }
    }

    @Test
    @Timeout(60)
    void aPoolerInSessionModeServesUpToItsLastConnection() throws SQLException {
        try (TestPgBouncer pooler = pooler("session", "default_pool_size = 2");
                Connection first = connect(pooler);
                Connection last = connect(pooler)) {
            assertThat(TestPostgres.column(first, "SELECT pg_try_advisory_lock(1)"))
                    .containsExactly("t");
            assertThat(TestPostgres.column(last, "SELECT pg_try_advisory_lock(1)"))
                    .containsExactly("f");
        }
    }

    @Test
    void theReportingDatabaseIsRefusedBeforeASettingReachesThePool() throws SQLException {
        try (TestPgBouncer pooler = pooler("transaction", "default_pool_size = 1");
                Reporting reporting = Reporting.open(pooler.url(), "postgres", PASSWORD);
                Sandboxes sandboxes = new Sandboxes(reporting, SandboxLimits.DEFAULT);
                Connection other = DriverManager.getConnection(pooler.url(), "postgres", PASSWORD)) {
            assertThatThrownBy(() -> reporting.call(connection -> true))
                    .hasMessageContaining("set pool_mode to session");
            assertThatThrownBy(sandboxes::claim).hasMessageContaining("set pool_mode to session");

            assertThat(TestPostgres.column(other, "SHOW work_mem")).containsExactly("4MB");
            assertThat(
                            TestPostgres.column(
                                    other,
                                    "SELECT 1 FROM pg_locks l JOIN pg_database d ON d.oid = l.database AND d.datname = current_database() WHERE locktype = 'advisory'"))
                    .isEmpty();
        }
    }
}
