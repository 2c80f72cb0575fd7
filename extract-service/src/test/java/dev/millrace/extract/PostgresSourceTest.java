package dev.millrace.extract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.millrace.extract.database.SourceError;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.stage.Parallel;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class PostgresSourceTest {

    @Nested
    class Tables extends TableContract {
        @Override
        Database newDatabase() {
            return Database.postgres();
        }

        @Test
        void valuesAreNeitherRoundedNorShifted() {
            database.execute("""
                    CREATE TYPE mood AS ENUM ('calm'); CREATE DOMAIN flag AS boolean;
                    CREATE TABLE "Odd ""name"" " (n numeric, f float8, b flag, at timestamptz, local timestamp, day date, span interval,
                      list int[], doc jsonb, bin bytea, m mood, cash money);
                    INSERT INTO "Odd ""name"" " VALUES
                      (0.123456789012345678901234, 0.1::float8 + 0.2, true, '2027-01-02 05:04:05.678+02', '2027-03-14 02:30', '0044-03-15 BC',
                       '1 day 2 hours', '{1,NULL}', '{"a": 1.50}', '\\x00ff', 'calm', 1234.5),
                      ('NaN', '-Infinity', false, 'infinity', '-infinity', 'infinity', NULL, '{}', 'null', '', NULL, NULL)""");

            for (String path : List.of("", "batchSize: 1", "distinct: true")) {
                Jobs.Done job =
                        jobs.run("extract: [{table: 'Odd \"name\" ', as: v, connection: source, %s}]".formatted(path));
                assertThat(job.lines("v"))
                        .containsExactly(
                                "0.123456789012345678901234,0.30000000000000004,true,2027-01-02 03:04:05.678+00,2027-03-14 02:30:00,0044-03-15 BC,"
                                        + "1 day 02:00:00,\"{1,NULL}\",\"{\"\"a\"\": 1.50}\",\\x00ff,calm,1234.50",
                                "NaN,-Infinity,false,infinity,-infinity,infinity,,{},null,\\x,,");
                assertThat(job.extraction("v").dataset().columns())
                        .extracting(Column::type)
                        .endsWith("integer[]", "jsonb", "bytea", "text", "numeric");
            }
        }

        @Test
        void rowLevelSecurityIsPointedOut() {
            assertThat(jobs.table("").extraction("t").notes()).isEmpty();
            database.execute("ALTER TABLE t ENABLE ROW LEVEL SECURITY; CREATE POLICY own ON t USING (shop = 2)");

            Jobs.Done job = jobs.table("");

            assertThat(job.ids("t")).containsExactly(2);
            assertThat(job.extraction("t").notes()).singleElement().asString().contains("'t' has row-level security");
        }

        @Test
        void aTableInAnotherSchemaIsSuggested() {
            database.execute("CREATE SCHEMA sales; CREATE TABLE sales.\"Orders\" AS SELECT 1 AS id");

            assertFails(
                    SourceError.UNKNOWN_TABLE,
                    () -> jobs.run("extract: [{table: orders, connection: source}]"),
                    "write sales.Orders");
            assertThat(jobs.run("extract: [{table: sales.Orders, connection: source}]")
                            .ids("Orders"))
                    .containsExactly(1);
        }

        @Test
        void aLoginReadsJustTheColumnsThatItWasGranted() {
            database.execute("REVOKE SELECT ON t FROM %1$s; GRANT SELECT (id) ON t TO %1$s"
                    .formatted(database.definition().user()));

            assertThat(jobs.table("columns: [id]").ids("t")).hasSize(4);
            assertFails(SourceError.SOURCE_ACCESS_DENIED, () -> jobs.table(""), "permission denied for table t");
        }

        @Test
        void aFilterWithACommonMistakeGetsTheWayOut() {
            assertFails(
                    SourceError.SOURCE_QUERY_FAILED,
                    () -> jobs.table("filter: 'name = \"USA\"'"),
                    "single quotes: 'USA'");
            assertFails(
                    SourceError.SOURCE_QUERY_FAILED,
                    () -> jobs.table("filter: 'id > {{job.id}}'"),
                    "the parameter 'job.id'");
        }

        @Test
        void aFilterCannotWrite() {
            database.execute("CREATE SEQUENCE counter; GRANT ALL ON counter TO PUBLIC");

            assertFails(
                    SourceError.SOURCE_QUERY_FAILED,
                    () -> jobs.table("filter: \"nextval('counter') > 0\""),
                    "read-only");
        }

        @Test
        void aLargeTableIsReadInRangesInOrderAlsoBeyondItsEstimate() {
            database.execute("""
                    CREATE TABLE big AS SELECT n, repeat('x', 1000) AS filling FROM generate_series(1, 13000) n; ANALYZE big;
                    INSERT INTO big SELECT n, repeat('x', 1000) FROM generate_series(13001, 14000) n""");
            String subscription = "extract: [{table: big, connection: source, columns: [n]}]";
            String expected =
                    IntStream.rangeClosed(1, 14_000).mapToObj(n -> n + "\n").collect(joining("", "n\n", ""));

            Jobs.Done job = jobs.run(subscription);
            assertThat(job.extraction("big").dataset().parts()).hasSize(3);
            assertThat(job.csv("big")).isEqualTo(expected);
            assertThat(job.log()).noneMatch(line -> line.contains("one session fewer"));

            assertFails(
                    SourceError.SOURCE_QUERY_FAILED,
                    () -> jobs.run(subscription.replace("[n]", "[n], filter: 1 / (n - 7000) < 2")),
                    "division by zero");
        }

        @Test
        void aLoginThatMayConnectOnlyOnceReadsEveryRangeItself() {
            database.execute("""
                    CREATE TABLE big AS SELECT n, repeat('x', 1000) AS filling FROM generate_series(1, 13000) n; ANALYZE big;
                    ALTER ROLE %s CONNECTION LIMIT 1""".formatted(database.definition().user()));

            Jobs.Done job = jobs.run("extract: [{table: big, connection: source, columns: [n]}]");

            assertThat(job.ids("big")).hasSize(13_000);
            assertThat(job.log()).anyMatch(line -> line.contains("one session fewer"));
        }

        @Test
        void aTableThatIsBeingRefilledNeverLooksEmpty() throws Exception {
            try (Connection refill = database.begin("TRUNCATE t; INSERT INTO t (id) VALUES (9)")) {
                CompletableFuture<Jobs.Done> job = CompletableFuture.supplyAsync(() -> jobs.table(""));
                await().until(() -> refill.createStatement()
                        .executeQuery("SELECT FROM pg_locks WHERE NOT granted")
                        .next());
                refill.commit();

                assertThat(job.get().ids("t")).containsExactly(9);
            }
        }

        @Test
        void aPooledConnectionThatTheServerHasEndedIsReplaced() {
            jobs.table("");
            database.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE usename = '%s'"
                    .formatted(database.definition().user()));

            assertThat(jobs.table("").ids("t")).hasSize(4);
        }
    }

    @Nested
    class Deltas extends DeltaContract {
        @Override
        Database newDatabase() {
            return Database.postgres();
        }

        @Override
        String lateness() {
            return "lookBack: 0s";
        }

        @Test
        void aTransactionThatHasNotWrittenYetHoldsTheOverlapForAsLongAsItTakes() throws SQLException {
            create("timestamptz", "(0, '2020-01-01')");
            delta();
            try (Connection slow = database.begin("SELECT now()")) {
                database.execute("INSERT INTO t VALUES (2, '2021-01-01')");
                assertThat(delta()).containsExactly(2);
                jobs.passTime(Duration.ofDays(9));
                assertThat(jobs.table("delta: {column: changed}")
                                .extraction("t")
                                .notes())
                        .singleElement()
                        .asString()
                        .contains("has been open");
                Database.execute(slow, "INSERT INTO t VALUES (1, '2020-01-02')");
                slow.commit();
            }
            assertThat(delta()).containsExactly(1);
            assertThat(jobs.cursors().get("t").overlap().start()).isEqualTo("2020-12-31 23:59:00+00");
        }

        @Test
        void aTransactionThatIsOpenDuringTheFirstJobIsNotLost() throws SQLException {
            create("bigserial", "(0, DEFAULT)");
            try (Connection slow = database.begin("INSERT INTO t VALUES (1)")) {
                database.execute("INSERT INTO t VALUES (2)");
                assertThat(delta()).containsExactly(0, 2);
                slow.commit();
            }
            assertThat(delta()).containsExactly(1);
            assertThat(jobs.cursors().get("t").overlap().start()).isEqualTo("3");
        }

        @Test
        void aPreparedTransactionHoldsTheOverlapAfterItsSessionHasGone() throws SQLException {
            create("bigserial", "(0, DEFAULT)");
            delta();
            try (Connection slow = database.begin("INSERT INTO t VALUES (1)")) {
                database.execute("INSERT INTO t VALUES (2)");
                assertThat(delta()).containsExactly(2);
                Database.execute(slow, "PREPARE TRANSACTION 'slow'");
            }
            List<Integer> meanwhile = delta();
            database.execute("COMMIT PREPARED 'slow'");

            assertThat(meanwhile).isEmpty();
            assertThat(delta()).containsExactly(1);
        }

        @Test
        void writersThatRaceWithTheJobsLoseNoRowAndRepeatNone() throws Exception {
            database.execute("CREATE TABLE t (id serial, changed bigserial); CREATE INDEX ON t (changed)");
            List<Integer> delivered = new ArrayList<>(delta());
            CompletableFuture<?> writers =
                    CompletableFuture.runAsync(() -> Parallel.map(List.of(1, 2, 3, 4), 4, seed -> {
                        Random random = new Random(seed);
                        try (Connection connection = database.connect()) {
                            for (int row = 0; row < 250; row++) {
                                double seconds = random.nextInt(25) == 0 ? 0.05 : 0.001;
                                Database.execute(
                                        connection,
                                        "BEGIN; INSERT INTO t DEFAULT VALUES; SELECT pg_sleep(%s); COMMIT"
                                                .formatted(seconds));
                            }
                        }
                        return seed;
                    }));
            while (!writers.isDone()) {
                delivered.addAll(delta());
            }
            writers.get();
            delivered.addAll(delta());

            assertThat(delivered.stream().sorted())
                    .isEqualTo(IntStream.rangeClosed(1, 1000).boxed().toList());
        }

        @Test
        void aLoginThatCannotSeeTransactionsIsToldWhatItLacks() {
            create("timestamptz", "(1, '2020-01-01')");
            database.execute("REVOKE SELECT ON pg_locks FROM PUBLIC");

            assertFails(SourceError.SOURCE_ACCESS_DENIED, this::delta, "pg_locks", "set 'delta.lookBack'");
            assertThat(jobs.table("delta: {column: changed, lookBack: 1h}").ids("t"))
                    .containsExactly(1);
        }

        @Test
        void aColumnThatDoesNotGrowIsNoCursor() {
            create("uuid", "(1, NULL)");

            assertFails(SourceError.INVALID_OPTION, this::delta, "'changed' is of type uuid");
        }
    }

    @Nested
    class Models extends ModelContract {
        @Test
        void anOwnerThatTheLoginCannotSeeMasksWhatItOwns() {
            database.execute("ALTER TABLE hcp ENABLE ROW LEVEL SECURITY; CREATE POLICY own ON hcp USING (id <> 2)");

            Jobs.Done job = jobs.run("extract: [{model: network, objects: all}]");

            assertThat(job.lines("address")).contains("1,1,Oak,2020-01-01", "2,2,Data Privacy,");
            assertThat(job.lines("phone")).containsExactlyInAnyOrder("1,1,555", "2,2,Data Privacy");
        }

        @Override
        Database newDatabase() {
            return Database.postgres();
        }

        @Test
        void aChildOfAMaskedTableIsRefusedAndAnUnrelatedViewIsNot() {
            database.execute("CREATE TABLE more_hcp () INHERITS (hcp); CREATE VIEW t AS SELECT id FROM hco");

            assertFails(
                    SourceError.OPT_OUTS_EXPOSED,
                    () -> jobs.run("extract: [{table: more_hcp, connection: source}]"),
                    "'hcp'");
            assertThat(jobs.table("").ids("t")).hasSize(3);
        }

        @Test
        void aViewThatMayReadAMaskedTableThroughAFunctionIsRefused() {
            database.execute("""
                    CREATE FUNCTION names() RETURNS SETOF text LANGUAGE sql AS 'SELECT name::text FROM hcp';
                    CREATE FUNCTION twice(int) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT $1 * 2';
                    CREATE VIEW t AS SELECT names(); CREATE VIEW plain AS SELECT twice(id) FROM hco""");

            assertFails(SourceError.OPT_OUTS_EXPOSED, () -> jobs.table(""), "'t' may show opted-out records");
            assertThat(jobs.run("extract: [{table: plain, connection: source}]").ids("plain"))
                    .containsExactly(20, 40, 60);
        }

        @Test
        void aFilterThatFailsOnARowDoesNotQuoteIt() {
            assertThatThrownBy(() -> jobs.run(
                            "extract: [{table: hcp, connection: source, filter: 'id = 2 AND CAST(name AS int) > 0'}]"))
                    .hasMessageContaining("22P02")
                    .hasMessageNotContaining("Bo")
                    .hasNoCause();
        }
    }
}
