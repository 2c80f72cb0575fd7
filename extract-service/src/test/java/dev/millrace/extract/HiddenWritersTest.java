package dev.millrace.extract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.millrace.testing.TestPostgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Writers that a list of open transactions does not show. */
class HiddenWritersTest {
    private static final String BY_ID = "delta: {column: id}";
    private static final String BY_TIME = "delta: {column: at}";

    @Nested
    class Postgres extends SourceTest {
        @Override
        Database newDatabase() {
            return Database.postgres();
        }

        @ParameterizedTest
        @ValueSource(
                strings = {
                    "CREATE TABLE t (id int GENERATED ALWAYS AS IDENTITY (CACHE 20), n int)",
                    "CREATE SEQUENCE s CACHE 20; CREATE TABLE t (id int DEFAULT nextval('s'), n int)",
                    "CREATE SEQUENCE s CACHE 20; CREATE TABLE t (id int DEFAULT nextval('s'::text), n int)",
                    "CREATE TABLE b (no int GENERATED ALWAYS AS IDENTITY (CACHE 20), n int); CREATE VIEW t AS SELECT no AS id, n FROM b"
                })
        void aSessionsCachedNumbersArriveHoweverLate(String table) throws SQLException {
            database.execute(table);
            try (Connection pooled = database.connect()) {
                Database.execute(pooled, "INSERT INTO t (n) VALUES (0)");
                database.execute("INSERT INTO t (n) VALUES (0)");
                assertThat(jobs.table(BY_ID).ids("t")).containsExactly(1, 21);
                jobs.passTime(Duration.ofDays(9));
                assertThat(jobs.table(BY_ID).ids("t")).isEmpty();
                Database.execute(pooled, "INSERT INTO t (n) VALUES (0)");
            }

            assertThat(jobs.table(BY_ID).ids("t")).containsExactly(2);
            jobs.passTime(Duration.ofHours(1));
            await().untilAsserted(() -> {
                assertThat(jobs.table(BY_ID).ids("t")).isEmpty();
                assertThat(jobs.cursors().get("t").overlap().start()).isEqualTo("21");
            });
        }

        @Test
        void anotherTablesCachedSequenceHoldsNothing() throws SQLException {
            database.execute("CREATE SEQUENCE s CACHE 20; CREATE TABLE t (id serial); INSERT INTO t DEFAULT VALUES");
            try (Connection idle = database.connect()) {
                jobs.table(BY_ID);
            }

            assertThat(jobs.cursors().get("t").overlap().start()).isEqualTo("1");
        }

        @ParameterizedTest
        @ValueSource(
                strings = {
                    "CREATE VIEW t AS TABLE far",
                    "CREATE VIEW t AS TABLE copy",
                    "CREATE TABLE t (id int, at timestamptz) PARTITION BY LIST (id); ALTER TABLE t ATTACH PARTITION far DEFAULT",
                    "CREATE FUNCTION f() RETURNS SETOF b LANGUAGE sql AS 'TABLE far'; CREATE VIEW t AS SELECT * FROM f()"
                })
        void aLateRowBehindAViewOrAPartitionArrives(String table) {
            database.execute("""
                    CREATE TABLE b (id int, at timestamptz); INSERT INTO b VALUES (1, now());
                    CREATE MATERIALIZED VIEW copy AS TABLE b; CREATE EXTENSION postgres_fdw;
                    DO $$ BEGIN EXECUTE format('CREATE SERVER there FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host ''127.0.0.1'', port %L, dbname %L)',
                                               current_setting('port'), current_database()); END $$;
                    CREATE USER MAPPING FOR PUBLIC SERVER there OPTIONS (user 'postgres', password_required 'false');
                    CREATE FOREIGN TABLE far (id int, at timestamptz) SERVER there OPTIONS (table_name 'b');
                    """ + table);
            jobs.table(BY_TIME);
            jobs.table(BY_TIME);

            database.execute("INSERT INTO b VALUES (2, now() - interval '10 minutes'); REFRESH MATERIALIZED VIEW copy");

            assertThat(jobs.table(BY_TIME).ids("t")).containsExactly(2);
            assertThat(jobs.table(BY_TIME).ids("t")).isEmpty();
        }

        @Test
        void aRowThatMissedOneRefreshArrivesWithTheNextHoweverLate() throws SQLException {
            database.execute("""
                    CREATE TABLE b (id int, at timestamptz); INSERT INTO b VALUES (1, '2020-01-01');
                    CREATE MATERIALIZED VIEW t AS TABLE b""");
            jobs.table(BY_TIME);
            try (Connection slow = database.begin("INSERT INTO b VALUES (2, '2020-01-02')")) {
                database.execute("INSERT INTO b VALUES (3, '2020-01-03'); REFRESH MATERIALIZED VIEW t");
                assertThat(jobs.table(BY_TIME).ids("t")).containsExactly(3);
                slow.commit();
            }
            jobs.passTime(Duration.ofDays(1));
            jobs.table(BY_TIME);
            jobs.table(BY_TIME);

            database.execute("INSERT INTO b VALUES (4, '2020-01-04'); REFRESH MATERIALIZED VIEW t");

            assertThat(jobs.table(BY_TIME).ids("t")).containsExactly(2, 4);
            assertThat(jobs.cursors().get("t").overlap().start()).isEqualTo("2020-01-03 23:00:00+00");
        }

        @ParameterizedTest
        @ValueSource(booleans = {false, true})
        void aScriptsLaterTransactionHasTheTimeOfItsMessageAndIsNotLost(boolean seesActivity) throws Exception {
            String options = "delta: {column: at, lookBack: 0s}";
            database.execute("CREATE TABLE t (id int, at timestamptz DEFAULT now()); INSERT INTO t VALUES (0)");
            if (seesActivity) {
                database.execute(
                        "GRANT pg_read_all_stats TO " + database.definition().user());
            }
            jobs.table(options);
            try (Connection gates = database.connect();
                    Connection script = DriverManager.getConnection(
                            database.definition().url() + "?preferQueryMode=simple", "postgres", "test-password")) {
                Database.execute(gates, "SELECT pg_advisory_lock(1), pg_advisory_lock(2)");
                CompletableFuture<?> sent = CompletableFuture.runAsync(() -> sendWhole(script, """
                        BEGIN; SELECT pg_advisory_lock(1); COMMIT;
                        BEGIN; INSERT INTO t VALUES (9); SELECT pg_advisory_lock(2); COMMIT"""));
                for (int gate = 1; gate <= 2; gate++) {
                    String waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND objid = " + gate;
                    await().until(() -> !TestPostgres.column(gates, waiting).isEmpty());
                    database.execute("INSERT INTO t VALUES (%s)".formatted(gate));
                    assertThat(jobs.table(options).ids("t")).containsExactly(gate);
                    Database.execute(gates, "SELECT pg_advisory_unlock(%s)".formatted(gate));
                }
                sent.get();

                assertThat(TestPostgres.column(gates, "SELECT id FROM t ORDER BY at"))
                        .containsExactly("0", "9", "1", "2");
                assertThat(jobs.table(options).ids("t")).containsExactly(9);
                assertThat(jobs.cursors().get("t").overlap().holds()).isEmpty();
            }
        }

        private static void sendWhole(Connection connection, String script) {
            try {
                Database.execute(connection, script);
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        }

        @Test
        void sessionsThatAreBusyInTurnHoldNoFloorForGood() throws SQLException {
            database.execute("CREATE TABLE t (id int, at timestamptz); INSERT INTO t VALUES (0, '2020-01-01')");
            jobs.table(BY_TIME);
            try (Connection one = database.begin("SELECT 1");
                    Connection other = database.begin("SELECT 1")) {
                database.execute("INSERT INTO t VALUES (1, '2020-01-02')");
                jobs.table(BY_TIME);
                one.commit();
                jobs.table(BY_TIME);
                other.commit();
                Database.execute(one, "SELECT 1");
                jobs.table(BY_TIME);
            }

            assertThat(jobs.cursors().get("t").overlap().start()).isEqualTo("2020-01-01 23:59:00+00");
        }
    }

    @Nested
    class MariaDb extends SourceTest {
        @Override
        Database newDatabase() {
            return Database.mariaDb();
        }

        @ParameterizedTest
        @ValueSource(strings = {BY_ID, BY_TIME})
        void aLoginThatSeesTransactionsWaitsForOneBeyondLookBack(String delta) throws SQLException {
            database.execute("""
                    CREATE USER IF NOT EXISTS watcher IDENTIFIED BY 'test-password'; GRANT SELECT, PROCESS ON *.* TO watcher;
                    CREATE TABLE t (id int, at INSTANT); INSERT INTO t VALUES (1, '2020-01-01')""");
            jobs.define(database.with("user", "watcher"));
            jobs.table(delta);
            try (Connection slow = database.begin("INSERT INTO t VALUES (2, '2020-01-02')")) {
                database.execute("INSERT INTO t VALUES (3, '2020-01-03')");
                assertThat(jobs.table(delta).ids("t")).containsExactly(3);
                jobs.passTime(Duration.ofDays(9));
                assertThat(jobs.table(delta).ids("t")).isEmpty();
                slow.commit();
            }

            assertThat(jobs.table(delta).ids("t")).containsExactly(2);
            assertThat(jobs.cursors().get("t").overlap().holds())
                    .allMatch(hold -> hold.transactions().isEmpty());
        }
    }
}
