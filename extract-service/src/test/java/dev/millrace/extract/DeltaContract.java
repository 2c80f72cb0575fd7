package dev.millrace.extract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.job.Mode;
import dev.millrace.model.stage.Cursor;
import dev.millrace.model.stage.Extraction;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a delta promises on every kind of database. */
abstract class DeltaContract extends SourceTest {
    private static final String DELTA = "delta: {column: changed}";

    void create(String type, String rows) {
        database.execute("CREATE TABLE t (id int, changed %s); INSERT INTO t VALUES %s".formatted(type, rows));
    }

    List<Integer> delta() {
        return jobs.table(DELTA).ids("t");
    }

    @Test
    void theFirstJobReadsEverythingAndLaterOnesOnlyChanges() {
        create("INSTANT", "(1, '2020-01-01'), (2, '2020-06-01')");
        Extraction first = jobs.table(DELTA).extraction("t");
        database.execute("UPDATE t SET changed = '2020-07-01' WHERE id = 1; INSERT INTO t VALUES (3, '2020-08-01')");
        Jobs.Done second = jobs.table(DELTA);

        assertThat(List.of(first.dataset().rows(), first.changesOnly(), first.notes()))
                .containsExactly(2L, false, List.of("Read everything: there is no cursor yet"));
        assertThat(second.ids("t")).containsExactly(1, 3);
        assertThat(second.extraction("t").changesOnly()).isTrue();
        assertThat(jobs.cursors().get("t").value()).isEqualTo("2020-08-01 00:00:00+00");
        assertThat(jobs.cursors().get("t").delivered().rows())
                .as("rows in the overlap")
                .isEqualTo(1);
        assertThat(delta()).isEmpty();
        assertThat(jobs.run(jobs.tableRequest(DELTA).mode(Mode.FULL)).ids("t")).containsExactly(1, 2, 3);
        assertThat(delta()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"INSTANT, 2020-01-01 10:00:00", "date, 2020-01-01", "bigint, 9007199254740993", "varchar(10), v17"})
    void tiesTwinsAndRowsWithoutAValueArriveOnce(String type, String value) {
        create(type, "(1, '%s'), (2, NULL)".formatted(value));
        assertThat(delta()).containsExactly(1, 2);

        database.execute("INSERT INTO t VALUES (1, '%1$s'), (3, '%1$s'), (4, NULL)".formatted(value));

        assertThat(delta()).containsExactly(1, 3, 4);
        assertThat(delta()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"INSTANT, 2020-01-01 10:00:00, 2020-01-01 10:00:01, 2020-01-01 10:50:00", "bigint, 1, 5, 900000"})
    void aRowThatCommitsLateArrivesOnce(String type, String first, String early, String later) throws SQLException {
        create(type, "(0, '%s')".formatted(first));
        delta();
        try (Connection slow = database.begin("INSERT INTO t VALUES (1, '%s')".formatted(early))) {
            database.execute("INSERT INTO t VALUES (2, '%s')".formatted(later));
            assertThat(delta()).containsExactly(2);
            assertThat(delta()).isEmpty();
            slow.commit();
        }
        assertThat(delta()).containsExactly(1);
        assertThat(delta()).isEmpty();
    }

    @Test
    void aTimeInTheFutureHidesNoLaterRow() {
        create("INSTANT", "(1, '2020-01-01'), (2, '2037-01-01')");
        delta();
        database.execute("INSERT INTO t VALUES (3, '2020-01-02')");

        assertThat(delta()).containsExactly(3);
    }

    @Test
    void lookBackBoundsHowLateATimeMayBeAndRaisingItRepeatsNothing() {
        create("INSTANT", "(1, '2020-01-05'), (2, '2020-01-10')");
        jobs.table("delta: {column: changed, lookBack: 2d}");
        database.execute("INSERT INTO t VALUES (3, '2020-01-07'), (4, '2020-01-09'), (5, '2020-01-11')");

        assertThat(jobs.table("delta: {column: changed, lookBack: 30d}").ids("t"))
                .containsExactly(4, 5);
        assertThat(jobs.table("delta: {column: changed, lookBack: 30d}").ids("t"))
                .isEmpty();
    }

    @Test
    void theOverlapOfANumberClosesOnceLookBackHasPassed() {
        create("bigint", "(1, 10), (2, 20), (3, 30)");
        delta();
        assertThat(jobs.cursors().get("t").overlap().start()).isNull();

        jobs.passTime(Duration.ofHours(2));
        assertThat(delta()).isEmpty();

        assertThat(jobs.cursors().get("t").overlap().start()).isEqualTo("30");
    }

    @Test
    void aRowThatChangesWithinItsCursorValueIsANewVersion() {
        create("date", "(1, '2020-01-01')");
        delta();
        database.execute("UPDATE t SET id = 2");

        assertThat(delta()).containsExactly(2);
    }

    @Test
    void theDeltaFilterLeavesAFullReadAlone() {
        String options = "delta: {column: changed, filter: id > 5}";
        create("INSTANT", "(1, '2020-01-01')");
        assertThat(jobs.table(options).ids("t")).containsExactly(1);
        database.execute("INSERT INTO t VALUES (2, '2020-02-01'), (6, '2020-02-01')");

        assertThat(jobs.table(options).ids("t")).containsExactly(6);
    }

    @Test
    void aChangeToTheSelectionReadsEverythingAndSaysWhy() {
        create("INSTANT", "(1, '2020-01-01'), (2, '2020-06-01')");
        for (String options : List.of(
                "filter: id > 0",
                "maxStringLength: 9",
                "columns: [id]",
                "pseudonymize: [changed]",
                "types: {id: text}")) {
            delta();
            Jobs.Done job = jobs.table(DELTA + ", " + options);

            assertThat(job.ids("t")).containsExactly(1, 2);
            assertThat(job.extraction("t").notes())
                    .containsExactly("Read everything: what the extract selects or masks has changed");
        }
    }

    @Test
    void aGainedColumnIsIncludedAndNotedButALostOneStartsAnew() {
        create("INSTANT", "(1, '2020-01-01')");
        delta();
        database.execute("ALTER TABLE t ADD extra int DEFAULT 7; INSERT INTO t VALUES (2, '2020-01-01', 8)");
        Jobs.Done gained = jobs.table(DELTA);

        assertThat(gained.csv("t")).isEqualTo("id,changed,extra\n2,2020-01-01 00:00:00+00,8\n");
        assertThat(gained.extraction("t").notes()).singleElement().asString().contains("'extra' is new");
        assertThat(delta()).isEmpty();

        database.execute("ALTER TABLE t DROP extra");
        assertThat(jobs.table(DELTA).extraction("t").notes())
                .singleElement()
                .asString()
                .contains("'extra' was dropped");
    }

    @Test
    void aCursorThatAUserSetsIsWhereTheNextJobStarts() {
        create("INSTANT", "(1, '2020-01-01 09:59:59'), (2, '2020-01-01 10:00:00'), (3, '2020-01-01 10:00:01')");
        jobs.cursors().put("t", Cursor.setByUser("2020-01-01T11:00:00+01:00"));
        assertThat(delta()).containsExactly(2, 3);
        assertThat(delta()).isEmpty();

        jobs.cursors().put("t", Cursor.setByUser("last week"));
        assertThatThrownBy(this::delta).hasMessageContaining("The cursor was set to 'last week'");
    }

    @ParameterizedTest
    @CsvSource({
        "int, 1, 2, abc, a whole number",
        "int, 1, 2, 1.5, a whole number",
        "'numeric(5,1)', 1, 1.5, abc, a number",
        "date, '''2020-01-01''', 2020-01-02, 7, a date"
    })
    void aCursorTakesOnlyValuesOfItsColumnsKind(String type, String stored, String good, String bad, String wanted) {
        create(type, "(1, %s)".formatted(stored));
        delta();

        Cursor moved = jobs.cursors().get("t").movedTo(good, "t");

        assertThat(moved.value()).isEqualTo(good);
        assertFails(
                CommonError.INVALID_REQUEST,
                () -> moved.movedTo(bad, "t"),
                "of 't' can't be '" + bad,
                "give " + wanted);
    }

    @Test
    void theCursorShowsNoValueOfAPseudonymizedColumn() {
        String options = DELTA + ", pseudonymize: [changed]";
        create("INSTANT", "(1, '2020-01-01'), (2, '2020-02-01')");
        jobs.table(options);
        database.execute("INSERT INTO t VALUES (3, '2020-03-01')");

        assertThat(jobs.table(options).ids("t")).containsExactly(3);
        assertThat(jobs.table(options).ids("t")).isEmpty();
        assertThat(jobs.cursors().get("t").value()).isNull();
    }

    @Test
    void aDeltaStartsOnAnEmptyTableAndDropsDuplicates() {
        String options = DELTA + ", columns: [id], distinct: true";
        database.execute("CREATE TABLE t (id int, changed INSTANT)");
        assertThat(jobs.table(options).ids("t")).isEmpty();
        database.execute("INSERT INTO t VALUES (1, '2020-01-01'), (1, '2020-01-02')");

        assertThat(jobs.table(options).ids("t")).containsExactly(1);
    }

    /** The next cursor value. It is taken inside the writer's transaction, and moves on by seconds, with many ties. */
    private static String stamp(String type, int tick) {
        return type.equals("bigint")
                ? String.valueOf(tick / 3)
                : "'" + LocalDateTime.of(2020, 1, 1, 0, 0).plusSeconds(tick / 3 * 10L) + "'";
    }

    /** The options with which late rows are found, and by no other means than the source has. */
    abstract String lateness();

    @ParameterizedTest
    @CsvSource({"INSTANT, 1", "bigint, 2"})
    void eachRowVersionArrivesOnceFromConcurrentWritersAcrossFailingJobs(String type, long seed) throws SQLException {
        Random random = new Random(seed);
        database.execute("CREATE TABLE t (id int PRIMARY KEY, version int, changed %s)".formatted(type));
        String options = "columns: [id, version], delta: {column: changed, %s}".formatted(lateness());
        List<Writer> writers = IntStream.range(0, 5)
                .mapToObj(number -> new Writer(database.connect(), number * 1000))
                .toList();
        Map<Integer, Integer> undelivered = new TreeMap<>();
        int lateRows = 0;
        jobs.table(options);
        for (int tick = 0; tick < 900; tick++) {
            int which = random.nextInt(writers.size());
            Writer writer = writers.get(which);
            int dice = random.nextInt(100);
            if (dice < 10) {
                Jobs.Done job = dice < 3 ? jobs.attempt(jobs.tableRequest(options)) : jobs.table(options);
                assertThat(job.lines("t"))
                        .as("seed %s, tick %s", seed, tick)
                        .containsExactlyInAnyOrderElementsOf(undelivered.entrySet().stream()
                                .map(row -> row.getKey() + "," + row.getValue())
                                .toList());
                if (dice >= 3) {
                    undelivered.clear();
                    writers.forEach(each -> each.passedByAJob = !each.uncommitted.isEmpty());
                }
            } else if (dice < 13) {
                writer.rollBack();
            } else if (dice < 17 + which * 10) {
                lateRows += writer.passedByAJob ? writer.uncommitted.size() : 0;
                undelivered.putAll(writer.commit());
            } else {
                writer.write(random, tick, random.nextInt(20) == 0 ? "NULL" : stamp(type, tick));
            }
        }
        for (Writer writer : writers) {
            writer.connection.close();
        }
        assertThat(lateRows)
                .as("rows that were committed after a job had passed them")
                .isGreaterThan(50);
    }

    /** Writes rows of its own, so that it never waits for another. */
    private static final class Writer {
        final Connection connection;
        final int firstId;
        final Set<Integer> committed = new HashSet<>();
        final Map<Integer, Integer> uncommitted = new HashMap<>();
        boolean passedByAJob;

        Writer(Connection connection, int firstId) {
            this.connection = connection;
            this.firstId = firstId;
        }

        void write(Random random, int version, String stamp) throws SQLException {
            int id = firstId + random.nextInt(40);
            connection.setAutoCommit(false);
            Database.execute(
                    connection,
                    committed.contains(id) || uncommitted.containsKey(id)
                            ? "UPDATE t SET version = %2$s, changed = %3$s WHERE id = %1$s"
                                    .formatted(id, version, stamp)
                            : "INSERT INTO t VALUES (%s, %s, %s)".formatted(id, version, stamp));
            uncommitted.put(id, version);
        }

        Map<Integer, Integer> commit() throws SQLException {
            Map<Integer, Integer> versions = Map.copyOf(uncommitted);
            committed.addAll(versions.keySet());
            connection.setAutoCommit(true);
            rollBack();
            return versions;
        }

        void rollBack() throws SQLException {
            if (!connection.getAutoCommit()) {
                connection.rollback();
            }
            uncommitted.clear();
            passedByAJob = false;
        }
    }
}
