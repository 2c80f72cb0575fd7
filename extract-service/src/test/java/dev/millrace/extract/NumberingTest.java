package dev.millrace.extract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.stage.Extraction;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A source's numbers start again. */
class NumberingTest {
    abstract static class Contract extends SourceTest {
        static final String DELTA = "delta: {column: id}";
        private static final String WHY = "Read everything: the numbers in column 'id' have started again";

        abstract String truncation();

        abstract String continuingAt(int number);

        @BeforeEach
        void createTable() {
            database.execute("CREATE TABLE t (id serial, name text, state text)");
        }

        /** A name with %s differs from row to row. */
        void insert(int count, String name) {
            database.execute(IntStream.rangeClosed(1, count)
                    .mapToObj(row -> "('%s', 'new')".formatted(name.formatted(row)))
                    .collect(joining(", ", "INSERT INTO t (name, state) VALUES ", "")));
        }

        /** Until no overlap is left. */
        void deliver(String options) {
            jobs.table(options);
            jobs.passTime(Duration.ofHours(2));
            jobs.table(options);
        }

        void assertReadAgain(String options, int rows) {
            Extraction read = jobs.table(options).extraction("t");
            assertThat(read.notes()).containsExactly(WHY);
            assertThat(read.changesOnly()).isFalse();
            assertThat(read.dataset().rows()).isEqualTo(rows);
            insert(1, "one more");
            assertThat(jobs.table(options).lines("t"))
                    .singleElement()
                    .asString()
                    .contains("one more");
        }

        @ParameterizedTest
        @CsvSource({"4, 2, %s", "4, 4, %s", "4, 9, %s", "20, 1, %s", "100, 50, %s", "100, 300, %s", "100, 300, alike"})
        void afterATruncationEverythingIsRead(int before, int after, String name) {
            insert(before, "old " + name);
            deliver(DELTA);

            database.execute(truncation());
            insert(after, "young " + name);

            assertReadAgain(DELTA, after);
        }

        @ParameterizedTest
        @CsvSource({"4, 0, 9", "4, 2, 1", "4, 2, 5", "100, 50, 3", "100, 50, 70", "100, 97, 5"})
        void afterTheCounterWasSetBackEverythingIsRead(int before, int kept, int added) {
            insert(before, "old %s");
            deliver(DELTA);

            database.execute("DELETE FROM t WHERE id > %s; %s".formatted(kept, continuingAt(kept + 1)));
            insert(added, "young %s");

            assertReadAgain(DELTA, kept + added);
        }

        @Test
        void numbersThatWrapAroundBelowTheOldRowsAreNoticed() {
            database.execute(continuingAt(500));
            insert(40, "old %s");
            deliver(DELTA);

            database.execute("INSERT INTO t VALUES (1, 'wrapped', 'new')");

            assertReadAgain(DELTA, 41);
        }

        @Test
        void aTableThatWasMadeAgainIsReadAgainThroughItsViewAndItsModel() {
            String view = "extract: [{table: v, as: t, connection: source, %s}, {model: m, objects: {t: {as: o}}}]"
                    .formatted(DELTA);
            jobs.define("{kind: DataModel, name: m, connection: source, objects: {t: {key: id, changed: id}}}");
            database.execute("CREATE VIEW v AS SELECT * FROM t");
            insert(4, "old %s");
            jobs.run(view);

            database.execute("DROP VIEW v; DROP TABLE t");
            createTable();
            database.execute("CREATE VIEW v AS SELECT * FROM t");
            insert(6, "young %s");
            Jobs.Done job = jobs.run(view);

            for (String dataset : List.of("t", "o")) {
                assertThat(job.extraction(dataset).notes()).containsExactly(WHY);
                assertThat(job.ids(dataset)).hasSize(6);
            }
        }

        @Test
        void aTableThatAJobFoundEmptyLosesNoneOfItsNewRows() {
            insert(4, "old %s");
            deliver(DELTA);
            database.execute("DELETE FROM t; " + continuingAt(1));
            assertThat(jobs.table(DELTA).ids("t")).isEmpty();

            insert(2, "young %s");

            assertReadAgain(DELTA, 2);
        }

        @ParameterizedTest
        @ValueSource(
                strings = {
                    "UPDATE t SET state = 'done' WHERE id < 60",
                    "UPDATE t SET name = 'renamed' WHERE id IN (2, 59)",
                    "DELETE FROM t WHERE id < 30",
                    "DELETE FROM t WHERE id > 30",
                    "DELETE FROM t",
                    "ALTER TABLE t ADD more int DEFAULT 7"
                })
        void updatesAndDeletesAreNoNewStart(String change) {
            insert(60, "old %s");
            deliver(DELTA);

            database.execute(change);
            insert(1, "young");

            assertThat(jobs.table(DELTA).ids("t")).containsExactly(61);
            assertThat(jobs.table(DELTA).ids("t")).isEmpty();
        }

        @Test
        void aCursorOfTheFirstReleaseGoesOnAndIsWatchedFromThere() {
            insert(4, "old %s");
            jobs.table(DELTA);
            jobs.forgetWhatTheFirstReleaseDidNotStore("t");
            insert(1, "young");
            assertThat(jobs.table(DELTA).ids("t")).containsExactly(5);

            jobs.forgetWhatTheFirstReleaseDidNotStore("t");
            database.execute(truncation());
            insert(2, "again %s");

            assertReadAgain(DELTA, 2);
        }
    }

    @Nested
    class Postgres extends Contract {
        @Override
        Database newDatabase() {
            return Database.postgres();
        }

        @Override
        String truncation() {
            return "TRUNCATE t RESTART IDENTITY";
        }

        @Override
        String continuingAt(int number) {
            return "SELECT setval('t_id_seq', %s, false)".formatted(number);
        }

        @Test
        void rowsThatLookLikeTheOldOnesAreReadAgainToo() {
            insert(4, "same");
            deliver(DELTA);

            database.execute(truncation());
            insert(6, "same");

            assertReadAgain(DELTA, 6);
        }

        @ParameterizedTest
        @ValueSource(strings = {"TRUNCATE t", "VACUUM FULL t", "ALTER SEQUENCE t_id_seq RESTART 5"})
        void aRewriteThatKeepsTheNumbersIsNoNewStart(String rewrite) {
            insert(4, "old %s");
            deliver(DELTA);

            database.execute(rewrite);
            insert(1, "young");
            Jobs.Done job = jobs.table(DELTA);

            assertThat(job.ids("t")).containsExactly(5);
            assertThat(job.extraction("t").changesOnly()).isTrue();
        }
    }

    @Nested
    class MariaDb extends Contract {
        @Override
        Database newDatabase() {
            return Database.mariaDb();
        }

        @Override
        String truncation() {
            return "TRUNCATE t";
        }

        @Override
        String continuingAt(int number) {
            return "ALTER TABLE t AUTO_INCREMENT = " + number;
        }
    }
}
