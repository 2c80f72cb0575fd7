package dev.millrace.extract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.extract.database.SourceError;
import dev.millrace.model.connection.PostgresConnection;
import dev.millrace.model.secret.Secret;
import dev.millrace.model.stage.Purpose;
import dev.millrace.testing.TestPgBouncer;
import dev.millrace.testing.TestPostgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A source behind PgBouncer in transaction mode, whose other clients have the same login and so the same server sessions. */
class PoolerTest extends SourceTest {
    private static final String BY_ID = "delta: {column: id}";
    private static final String BIG =
            "CREATE TABLE big AS SELECT n, repeat('x', 1000) AS filling FROM generate_series(1, 13000) n; ANALYZE big";
    private static final String SESSION_STATE = """
            SELECT name || '=' || setting FROM pg_settings WHERE name !~ '^plpgsql'
            UNION ALL SELECT name FROM pg_prepared_statements ORDER BY 1""";

    private final List<TestPgBouncer> poolers = new ArrayList<>();

    @Override
    Database newDatabase() {
        return Database.postgres();
    }

    @AfterEach
    void stopPoolers() {
        poolers.forEach(TestPgBouncer::close);
    }

    private void pool(String... settings) {
        assumeTrue(TestPgBouncer.isExpected(), TestPgBouncer.MISSING);
        poolers.add(TestPgBouncer.start(
                database.definition().url(),
                database.definition().user(),
                "pool_mode = transaction\n" + String.join("\n", settings)));
        jobs.define(database.with("url", poolers.get(0).url()));
    }

    private Connection otherClient() throws SQLException {
        return DriverManager.getConnection(
                poolers.get(0).url() + "?prepareThreshold=0",
                database.definition().user(),
                "test-password");
    }

    @Test
    void jobsLeaveNothingInTheServersSession() throws SQLException {
        database.execute("""
                CREATE TABLE t (id serial, at timestamptz); INSERT INTO t (at) VALUES (now()), (now()); CREATE VIEW v AS TABLE t;
                ALTER ROLE %s SET idle_in_transaction_session_timeout = '1h'""".formatted(database.definition().user()));
        pool("default_pool_size = 1");
        try (Connection other = otherClient()) {
            List<String> before = TestPostgres.column(other, SESSION_STATE);

            // The driver would name a statement on its fifth use.
            for (int round = 0; round < 3; round++) {
                for (String options : List.of("table: t, batchSize: 1", "table: v, delta: {column: at}")) {
                    jobs.run("""
                            parameters: [{name: key, type: encrypted, value: '1'}]
                            extract: [{connection: source, filter: 'id = {{key}}', %s}]""".formatted(options));
                    assertThat(TestPostgres.column(other, SESSION_STATE))
                            .filteredOn(state -> !before.contains(state))
                            .as(options)
                            .isEmpty();
                }
            }
        }
    }

    @Test
    void valuesAreExactOnWhicheverServerSessionServesTheJob() {
        database.execute("""
                CREATE TABLE t AS SELECT 0.1::float8 + 0.2 AS f, timestamptz '2027-01-02 03:00+00' AS at, '\\x00ff'::bytea AS bin;
                CREATE VIEW v AS SELECT at, at::date AS day FROM t;
                ALTER ROLE %1$s SET extra_float_digits = 0; ALTER ROLE %1$s SET bytea_output = escape""".formatted(database.definition().user()));
        pool("server_reset_query_always = 1");

        Jobs.Done job = jobs.run("extract: [{table: v, connection: source}, {table: t, connection: source}]");

        assertThat(job.lines("t")).containsExactly("0.30000000000000004,2027-01-02 03:00:00+00,\\x00ff");
        assertThat(job.lines("v")).as("the day in Denver").containsExactly("2027-01-02 03:00:00+00,2027-01-01");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    @Timeout(60)
    void readersShareTheSnapshotAndDoNotWaitForEachOthersServerSession(int poolSize) {
        database.execute(BIG);
        pool("default_pool_size = " + poolSize);

        for (int round = 0; round < 2; round++) {
            Jobs.Done job = jobs.run("extract: [{table: big, connection: source, columns: [n]}]");

            assertThat(job.ids("big")).hasSize(13_000).doesNotHaveDuplicates();
            assertThat(job.log()).noneMatch(line -> line.contains("one session fewer"));
        }
    }

    /** PgBouncer leaves a client that gives no name with that of the client before. */
    @ParameterizedTest
    @ValueSource(strings = {"shop", "millrace-extract"})
    void anOpenTransactionOfAnotherClientHoldsTheOverlap(String clientName) throws SQLException {
        database.execute("CREATE TABLE t (id serial); GRANT ALL ON t, t_id_seq TO PUBLIC");
        pool();
        jobs.table(BY_ID);
        try (Connection slow = otherClient()) {
            slow.setClientInfo("ApplicationName", clientName);
            slow.setAutoCommit(false);
            Database.execute(slow, "INSERT INTO t DEFAULT VALUES");
            database.execute("INSERT INTO t DEFAULT VALUES");
            assertThat(jobs.table(BY_ID).ids("t")).containsExactly(2);
            jobs.passTime(Duration.ofDays(9));
            assertThat(jobs.table(BY_ID).ids("t")).isEmpty();
            slow.commit();
        }

        assertThat(jobs.table(BY_ID).ids("t")).containsExactly(1);
    }

    @Test
    void numbersCachedInTheServerSessionThatTheJobItselfUsesArrive() throws SQLException {
        database.execute("CREATE TABLE t (id int GENERATED ALWAYS AS IDENTITY (CACHE 20)); GRANT ALL ON t TO PUBLIC");
        pool("default_pool_size = 1");
        try (Connection writer = otherClient()) {
            Database.execute(writer, "INSERT INTO t DEFAULT VALUES");
            database.execute("INSERT INTO t DEFAULT VALUES");
            assertThat(jobs.table(BY_ID).ids("t")).containsExactly(1, 21);
            for (int round = 0; round < 2; round++) {
                jobs.passTime(Duration.ofDays(9));
                assertThat(jobs.table(BY_ID).ids("t")).isEmpty();
            }
            Database.execute(writer, "INSERT INTO t DEFAULT VALUES");
        }

        assertThat(jobs.table(BY_ID).ids("t")).containsExactly(2);
    }

    @Test
    void statementModeIsRefusedWithTheWayOut() {
        pool("pool_mode = statement");

        assertFails(SourceError.SOURCE_POOLER_REFUSED, () -> jobs.table(""), "statement pooling", "pool_mode");
        assertThat(jobs.inspect(database.with("url", poolers.get(0).url()), Purpose.TEST_CONNECTION)
                        .message())
                .contains("pool_mode");
    }

    @Test
    void whatThePoolerRefusesIsNotTakenForAnOutage() {
        pool();

        jobs.define(new PostgresConnection(
                "source",
                null,
                null,
                poolers.get(0).url(),
                database.definition().user(),
                new Secret("wrong"),
                null));
        assertFails(SourceError.SOURCE_LOGIN_REFUSED, () -> jobs.table(""), "authentication failed");
        jobs.define(database.with("url", poolers.get(0).url() + "?currentSchema=sales"));
        assertFails(SourceError.SOURCE_LOGIN_REFUSED, () -> jobs.table(""), "search_path");
    }
}
