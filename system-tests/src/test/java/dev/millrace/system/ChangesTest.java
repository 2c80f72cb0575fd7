package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.cli.client.Refusal;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Mode;
import dev.millrace.model.job.StreamReport;
import dev.millrace.model.job.TableReport;
import dev.millrace.model.publish.LoadMode;
import dev.millrace.testing.TestPostgres;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Where deltas and {@code changes} steps meet parameters, loads, followers and masks. */
class ChangesTest extends SystemTest {
    private static final String PEOPLE = """
            CREATE TABLE t (id int PRIMARY KEY, country text, email text, opted_out bool, changed timestamptz DEFAULT now());
            INSERT INTO t VALUES (1, 'FR', 'a@example.org', true), (2, 'FR', 'b@example.org', false), (3, 'DE', 'c@example.org', false)""";
    private static final String DELTA = """
        kind: Subscription
        name: ${NAME}
        extract: [{table: t, connection: ${NAME}, delta: {column: changed}}]
        """;
    private static final String BY_COUNTRY = """
            kind: Subscription
            name: ${NAME}
            parameters: [{name: country, type: string, value: DE}]
            extract: [{table: t, connection: ${NAME}, columns: [id], filter: 'country = {{country}}', delta: {column: changed}}]
            publish: {to: [{connection: files}]}
            load: [{dataset: t, table: ${NAME}}]
            """;
    private static final String COMPARED = """
            kind: Subscription
            name: ${NAME}
            extract: [{table: t, connection: ${NAME}, columns: [id, email], pseudonymize: [%s]}]
            steps: [{changes: {key: [%s]}}]
            publish: {to: [{connection: files}]}
            load: [{dataset: t, table: ${NAME}}]
            """;
    private static final String MODEL =
            "{kind: DataModel, name: ${NAME}, connection: ${NAME}, objects: {t: {key: id, optOut: {column: opted_out}}}}";
    private static final String FOLLOWER = """
            kind: Query
            name: ${NAME}
            sql: SELECT e.*, '{{day}}' AS d FROM job.earlier e
            inputs: [{as: earlier, subscription: ${NAME}, dataset: t}]
            output: {file: copied}
            ---
            kind: Subscription
            name: ${NAME}_next
            parameters: [{name: day, type: relativeDate, value: yesterday}]
            steps: [{query: ${NAME}}]
            publish: {to: [{connection: files}]}
            triggers: {after: [{subscription: ${NAME}}]}
            """;

    @Test
    void eachCountryHasACursorThatCanBeSeenMovedAndReset() {
        source(PEOPLE);
        apply(BY_COUNTRY);
        assertThat(Stream.of("FR", "DE", "FR").map(country -> file(runFor(country), "t.csv")))
                .containsExactly("id\n1\n2\n", "id\n3\n", "id\n");
        assertThat(millrace("cursors", name).out()).contains("country=DE", "country=FR");

        millrace("cursors", name, "--reset", "t", "-p", "country=FR");
        assertThat(Stream.of("DE", "FR").map(country -> file(runFor(country), "t.csv")))
                .containsExactly("id\n", "id\n1\n2\n");

        millrace("cursors", name, "--set", "t=2001-01-01");
        assertThat(Stream.of("DE", "FR").map(country -> file(runFor(country), "t.csv")))
                .containsExactly("id\n3\n", "id\n");
        assertThat(millrace("cursors", name, "--set", "t=2999-01-01").err()).contains("in the future");
    }

    @Test
    void aFullJobReplacesItsTableUntilOtherValuesHaveFilledItToo() {
        TestPostgres database = source(PEOPLE);
        apply(BY_COUNTRY);
        run(name);
        database.execute("UPDATE t SET id = 4 WHERE id = 3");

        assertThat(runFull().tables()).containsExactly(new TableReport(name, 1, LoadMode.REPLACE, 1L));
        assertThat(runFor("FR").tables()).containsExactly(new TableReport(name, 3, LoadMode.MERGE, 1L));
        assertThat(runFull().tables()).containsExactly(new TableReport(name, 3, LoadMode.MERGE, 3L));
    }

    @Test
    void aChangesStepThatIsUnderWayDoesNotStartATable() {
        source(PEOPLE);
        apply(COMPARED.formatted("", "id"));
        run(name);
        api.delete(Route.to("reporting-tables", name));

        assertThat(ended(start(name), JobState.FAILED).error().code()).isEqualTo("TABLE_INCOMPLETE");
        assertThat(runFull().tables()).containsExactly(new TableReport(name, 3, LoadMode.REPLACE, 0L));
    }

    @Test
    void aQueryCannotBeChangedToMisuseTheDeltaOfItsSubscription() {
        source(PEOPLE);
        String query = "{kind: Query, name: ${NAME}, sql: '%s', output: {file: t}}";
        apply(query.formatted("SELECT id FROM job.t") + "\n---\n"
                + BY_COUNTRY.replace("table: ${NAME}}]", "table: ${NAME}, key: [id]}]") + "steps: [{query: ${NAME}}]");

        assertThatThrownBy(() -> apply(query.formatted("SELECT count(*) AS id FROM job.t")))
                .hasMessageContaining("PARTIAL_TOTALS");
    }

    @Test
    void aFollowerThatItsLeaderHasBrokenShowsItAndFailsBeforeAnyEffect() {
        source(PEOPLE);
        apply(EXPORT + "---\n" + FOLLOWER.replace("{file: copied}", "{file: copied, lookupTable: ${NAME}}"));

        assertThat(apply(BY_COUNTRY).path("warnings").findValuesAsText("code")).contains("DELTA_NOT_MERGED");
        assertThat(api.get(Route.to("subscriptions", name + "_next"))
                        .path("warnings")
                        .findValuesAsText("code"))
                .containsExactly("DELTA_NOT_MERGED");
        run(name);
        Job follower = ended(follower(), JobState.FAILED);
        assertThat(follower.error().code()).isEqualTo("DELTA_NOT_MERGED");
        assertThat(follower.stages()).allMatch(stage -> stage.attempts() == 0);
    }

    @Test
    void aFollowerReadsOnlyItsLeadersStreamWithItsValues() {
        upload(name + "/a.csv", "id\n1\n");
        apply(
                "{kind: Subscription, name: ${NAME}, parameters: [{name: day, type: relativeDate, value: today}], extract: [{file: '${NAME}/*', as: t, pick: new}]}\n---\n"
                        + FOLLOWER);

        Job leader = ended(jobs.start(name, Mode.DELTA, Map.of("day", "1998-04-01")), JobState.SUCCEEDED);
        Job busy = ended(follower(), JobState.SUCCEEDED);
        run(name);
        Job quiet = ended(follower(), JobState.SUCCEEDED);

        assertThat(file(busy, "copied.csv")).isEqualTo("id,d\n1,1998-04-01\n");
        assertThat(busy.trigger().asOf()).isEqualTo(leader.createdAt());
        assertThat(busy.steps().get(0).streams())
                .containsExactly(new StreamReport("earlier", name, "t", leader.id(), 1));
        assertThat(quiet.files()).isEmpty();
        assertThat(quiet.notes()).singleElement().asString().contains("left no stream 't'");
    }

    @Test
    void afterAPseudonymADeleteHasItsKeyAlone() {
        TestPostgres database = source(PEOPLE);
        apply(COMPARED.formatted("", "id"));
        run(name);
        apply(COMPARED.formatted("email", "id"));
        database.execute("DELETE FROM t WHERE id = 1");

        assertThat(file(run(name), "t.csv"))
                .matches("id,email,_change\n2,\\p{XDigit}{64},update\n3,\\p{XDigit}{64},update\n1,,delete\n");
        database.execute("DELETE FROM t WHERE id = 2");
        assertThat(file(run(name), "t.csv")).matches("id,email,_change\n2,\\p{XDigit}{64},delete\n");
    }

    @Test
    void aKeyThatIsPseudonymizedStartsTheBaselineAndItsTableAfresh() {
        source(PEOPLE);
        apply(COMPARED.formatted("", "email"));
        run(name);
        apply(COMPARED.formatted("email", "email"));

        Job job = run(name);

        assertThat(file(job, "t.csv")).doesNotContain("example.org").hasLineCount(4);
        assertThat(loaded())
                .startsWith("id,email\n")
                .doesNotContain("example.org")
                .hasLineCount(4);
    }

    @Test
    void afterAnOptOutNoBaselineStreamOrFileGivesOutWhatItMasks() {
        TestPostgres database = source(PEOPLE);
        apply(COMPARED.formatted("", "id") + "---\n" + FOLLOWER);
        Job clear = run(name);
        Job copy = ended(follower(), JobState.SUCCEEDED);
        apply(MODEL);

        for (Route rows : List.of(
                Route.to("jobs", clear.id(), "datasets", "t"),
                Route.to("jobs", clear.id(), "files", "t.csv"),
                Route.to("jobs", copy.id(), "datasets", "copied"))) {
            assertThatThrownBy(() -> api.text(rows))
                    .isInstanceOfSatisfying(
                            Refusal.class,
                            refusal -> assertThat(refusal.status()).isEqualTo(410));
        }
        assertThat(ended(start(name + "_next"), JobState.FAILED).error().code()).isEqualTo("MASKED_SINCE");
        database.execute("DELETE FROM t WHERE id = 1");
        assertThat(file(run(name), "t.csv")).contains("1,,delete").doesNotContain("a@example.org");
        assertThat(file(ended(follower(), JobState.SUCCEEDED), "copied.csv")).contains("1,,delete");
    }

    @Test
    void aJobFromBeforeAMaskIsNotRetried() {
        source(PEOPLE);
        apply(EXPORT + "steps: [{check: {minRows: 9}}]");
        Job failed = ended(start(name), JobState.FAILED);
        apply(MODEL);

        assertThatThrownBy(() -> jobs.retry(failed.id())).hasMessageContaining("clear values");
    }

    @Test
    void aModelOnOneConnectionStopsTheJobsOfAnotherToTheSameDatabase() {
        save(source(PEOPLE).definition(name + "_twin"));
        apply(EXPORT.replace("connection: ${NAME}", "connection: ${NAME}_twin"));
        apply(MODEL);

        assertThat(ended(start(name), JobState.FAILED).error().code()).isEqualTo("OPT_OUTS_EXPOSED");
    }

    @Test
    void aMaskOnTheWholeSideOfAJoinReachesTheRowsThatHaveNotChanged() {
        source(PEOPLE);
        String joined = """
        {kind: Query, name: ${NAME}, sql: 'SELECT t.id AS person, w.email FROM job.t JOIN job.w ON w.id = t.id', output: {file: r}}
        ---
        kind: Subscription
        name: ${NAME}
        extract: [{table: t, connection: ${NAME}, delta: {column: changed}}, {table: t, as: w, connection: ${NAME}, pseudonymize: [%s]}]
        steps: [{query: ${NAME}}]
        load: [{dataset: r, table: ${NAME}, key: [person]}]
        """;
        apply(joined.formatted(""));
        run(name);
        assertThat(run(name).extracts().get(0).rows()).isZero();
        apply(joined.formatted("email"));

        assertThat(run(name).extracts().get(0).notes())
                .singleElement()
                .asString()
                .contains("the other rows that it meets have changed");
        assertThat(loaded()).doesNotContain("example.org").hasLineCount(4);
    }

    @Test
    void aMaskReachesTheBaselineAndStreamsOfWhatReadsALoadedTable() {
        TestPostgres database = source(PEOPLE);
        String loader =
                "{kind: Subscription, name: ${NAME}, extract: [{table: t, connection: ${NAME}, columns: [id, email], pseudonymize: [%s]}], load: [{dataset: t, table: ${NAME}}]}";
        apply(
                loader.formatted("")
                        + "\n---\n{kind: Subscription, name: ${NAME}_next, extract: [{table: ${NAME}, as: t, connection: reporting}], steps: [{changes: {key: [id]}}], publish: {to: [{connection: files}]}}");
        run(name);
        Job clear = run(name + "_next");
        apply(loader.formatted("email"));
        database.execute("DELETE FROM t WHERE id = 2");
        run(name);

        assertThat(file(run(name + "_next"), "t.csv")).contains("2,,delete").doesNotContain("example.org");
        assertThatThrownBy(() -> file(clear, "t.csv")).hasMessageContaining("withheld");
    }

    @Test
    void aTableThatCanOnlyBeMergedIntoMustGoOnceAMaskIsOn() {
        source(PEOPLE);
        apply(BY_COUNTRY.replace("[id]", "[id, email]"));
        runFor("FR");
        apply(BY_COUNTRY.replace("[id]", "[id, email], pseudonymize: [id, email]"));

        assertThat(ended(jobs.start(name, Mode.FULL, Map.of("country", "FR")), JobState.FAILED)
                        .error()
                        .code())
                .isEqualTo("MASKED_SINCE");
        api.delete(Route.to("reporting-tables", name));
        millrace("cursors", name, "--reset-all");
        runFor("FR");
        assertThat(loaded()).doesNotContain("example.org").hasLineCount(3);
    }

    @Test
    void aRecordThatLeavesItsModelsStatesLeavesTheTable() {
        TestPostgres database = source(PEOPLE);
        apply("""
        {kind: DataModel, name: ${NAME}, connection: ${NAME}, objects: {t: {key: id, changed: changed, recordState: country}}}
        ---
        {kind: Subscription, name: ${NAME}, extract: [{model: ${NAME}, recordStates: [FR], objects: {t: {columns: [id]}}}], load: [{dataset: t, table: ${NAME}}]}
        """);
        run(name);
        database.execute("UPDATE t SET country = 'XX', changed = now() WHERE id = 1");

        assertThat(run(name).tables()).containsExactly(new TableReport(name, 1, LoadMode.MERGE, 2L));
        assertThat(loaded()).isEqualTo("id\n2\n");
    }

    @Test
    void aFollowerThatHasMissedAStreamMergesNothingUntilItsLeaderRunsInFull() {
        TestPostgres database = source(PEOPLE);
        apply(DELTA + "---\n"
                + FOLLOWER.replace(
                                "publish: {to: [{connection: files}]}",
                                "load: [{dataset: copied, table: ${NAME}, key: [id]}]")
                        .replace("'{{day}}' AS d", "6 / (e.id - 4) AS n"));
        run(name);
        ended(follower(), JobState.SUCCEEDED);
        database.execute("INSERT INTO t VALUES (4), (5)");
        run(name);
        ended(follower(), JobState.FAILED);
        database.execute("UPDATE t SET id = 6, changed = now() WHERE id = 4");
        run(name);

        assertThat(ended(follower(), JobState.FAILED).error().code()).isEqualTo("TABLE_INCOMPLETE");
        runFull();
        assertThat(ended(follower(), JobState.SUCCEEDED).tables())
                .containsExactly(new TableReport(name, 5, LoadMode.REPLACE, 3L));
    }

    @Test
    void aFollowerOfTwoLeadersGetsEachOnesChangesOnce() {
        source(PEOPLE);
        apply(DELTA + "---\n" + DELTA.replace("name: ${NAME}", "name: ${NAME}_other"));
        run(name + "_other");
        apply("""
        kind: Query
        name: ${NAME}
        sql: SELECT id FROM job.a UNION ALL SELECT -id FROM job.b ORDER BY id
        inputs: [{as: a, subscription: ${NAME}, dataset: t}, {as: b, subscription: ${NAME}_other, dataset: t}]
        output: {file: both_sides}
        ---
        kind: Subscription
        name: ${NAME}_next
        steps: [{query: ${NAME}}]
        publish: {to: [{connection: files}]}
        triggers: {after: [{subscription: ${NAME}}, {subscription: ${NAME}_other}]}
        """);
        run(name);

        assertThat(file(ended(follower(), JobState.SUCCEEDED), "both_sides.csv"))
                .isEqualTo("id\n1\n2\n3\n");
    }

    @Test
    void aJobThatIsGivenADateUsesUpNoOtherDaysChanges() {
        source(PEOPLE + "; ALTER TABLE t ADD day date; UPDATE t SET day = DATE '2020-01-01' + id / 3");
        apply(
                "{kind: Query, name: ${NAME}, sql: 'SELECT id FROM job.t WHERE \"day\" = {{day}} ORDER BY id', parameters: [{name: day, type: date}], output: {file: r}}\n---\n"
                        + DELTA + "steps: [{query: ${NAME}}]\npublish: {to: [{connection: files}]}");

        assertThat(Stream.of("2020-01-01", "2020-01-02", "2020-01-01")
                        .map(day -> file(
                                ended(jobs.start(name, Mode.DELTA, Map.of("day", day)), JobState.SUCCEEDED), "r.csv")))
                .containsExactly("id\n1\n2\n", "id\n3\n", "id\n");
    }

    @Test
    void aLoadThatWasOffForAJobOfAPublishedDeltaWaitsForAFullOne() {
        source(PEOPLE);
        apply(COMPARED.formatted("", "id"));
        run(name);
        apply(COMPARED.formatted("", "id").replace("table: ${NAME}}]", "table: ${NAME}, enabled: false}]"));
        run(name);
        apply(COMPARED.formatted("", "id"));

        assertThat(ended(start(name), JobState.FAILED).error().code()).isEqualTo("TABLE_INCOMPLETE");
        runFull();
        run(name);
    }

    @Test
    void aStepThatDropsTheDeletesMarkByItsPlaceFailsItsJob() {
        source(PEOPLE);
        apply(EXPORT + "steps: [{changes: {key: [id]}}, {selectColumns: {columns: [0, 1]}}]");

        assertThat(ended(start(name), JobState.FAILED).error().code()).isEqualTo("DELETES_DROPPED");
    }

    private String loaded() {
        return api.text(Route.to("reporting-tables", name, "rows"));
    }

    private Job runFor(String country) {
        return ended(jobs.start(name, Mode.DELTA, Map.of("country", country)), JobState.SUCCEEDED);
    }

    private Job runFull() {
        return ended(jobs.start(name, Mode.FULL, Map.of()), JobState.SUCCEEDED);
    }

    private Job follower() {
        return jobs.get(jobs.idOf(name + "_next"));
    }
}
