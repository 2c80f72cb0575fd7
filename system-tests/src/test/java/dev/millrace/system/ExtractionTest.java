package dev.millrace.system;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.model.connection.MysqlConnection;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Mode;
import dev.millrace.testing.Processes;
import dev.millrace.testing.TestMariaDb;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExtractionTest extends SystemTest {

    @Test
    void theCaseExtractionExampleKeepsAReportingTableInStep() throws IOException {
        assumeTrue(TestMariaDb.isInstalled() || Processes.inCi(), TestMariaDb.MISSING);
        TestMariaDb helpdesk =
                TestMariaDb.newDatabase().execute(Files.readString(example("case-extraction/source.sql")));
        MysqlConnection login = helpdesk.definition("helpdesk");
        variables.putAll(Map.of(
                "HELPDESK_URL",
                login.url(),
                "HELPDESK_USER",
                login.user(),
                "HELPDESK_PASSWORD",
                login.password().reveal()));
        apply(example("case-extraction"));

        assertThat(api.get(Route.to("connections", "helpdesk", "tables")).get("items"))
                .map(table -> table.get("name").asText())
                .containsExactly("team", "test");
        assertThat(millrace("preview", "cases").succeeded())
                .contains("The invoice shows th", "No parcel")
                .doesNotContain("ada@example.org");

        Job first = run("cases");
        assertThat(first.extracts())
                .singleElement()
                .satisfies(cases -> assertThat(cases.notes()).contains("Values cut to 20 characters: 1"));
        assertThat(jobs.log(first.id())).containsPattern("MariaDB|MySQL").contains("(case_key > 5)");
        assertThat(sql("SELECT case_key, left(customer, 8), NOT urgent FROM video_test ORDER BY 1"))
                .containsExactly("6 cfe00dde false", "7 bcab8abd true");

        helpdesk.execute("""
                UPDATE test SET status = 'closed', changed = '2026-03-01' WHERE case_key = 7;
                INSERT INTO test VALUES (10, 1, 'ed@example.org', 'Not sent yet', 0, 'draft', '2026-03-01', '2026-03-01')""");
        assertThat(run("cases").extracts().get(0).rows()).isEqualTo(1);
        assertThat(sql("SELECT case_key, status FROM video_test ORDER BY 1")).containsExactly("6 open", "7 closed");

        ended(jobs.start("cases", Mode.FULL, Map.of()), JobState.SUCCEEDED);
        assertThat(sql("SELECT case_key, status FROM video_test ORDER BY 1"))
                .containsExactly("6 open", "7 closed", "10 draft");
    }

    @Test
    void aCursorCanBeSeenSetAndReset() {
        source("CREATE TABLE t AS SELECT n AS id, date '2020-01-01' + n AS changed FROM generate_series(1, 5) n");
        apply(
                "{kind: Subscription, name: ${NAME}, extract: [{table: t, connection: ${NAME}, delta: {column: changed}}]}");
        Route cursor = Route.to("subscriptions", name, "cursors", "t");
        assertThat(List.of(extracted(), extracted())).containsExactly(5L, 0L);
        assertThat(api.get(Route.to("subscriptions", name, "cursors"))
                        .at("/items/0/value")
                        .asText())
                .isEqualTo("2020-01-06");

        api.put(cursor, Body.json(Map.of("value", "2020-01-04")));
        assertThat(List.of(extracted(), extracted())).containsExactly(3L, 0L);

        api.delete(cursor);
        assertThat(extracted()).isEqualTo(5);
    }

    @Test
    void recordsThatWereLoadedInClearAreMaskedWhenTheyAreExtractedAgain() {
        source(
                "CREATE TABLE people (id int, name text, gone boolean); INSERT INTO people VALUES (1, 'Ada', false), (2, 'Bo', true)");
        apply("""
                {kind: DataModel, name: ${NAME}, connection: ${NAME}, objects: {people: {key: id, optOut: {column: gone}}}}
                ---
                kind: Subscription
                name: ${NAME}_in
                extract: [{model: ${NAME}, maskOptOuts: false}]
                load: [{dataset: people, table: ${NAME}}]
                ---
                kind: Subscription
                name: ${NAME}
                extract: [{table: ${NAME}, connection: reporting, as: people}]
                publish: {to: [{connection: files}]}
                """);
        run(name + "_in");

        assertThat(file(run(name), "people.csv")).isEqualTo("id,name,gone\n1,Ada,false\n2,Data Privacy,true\n");
    }

    private long extracted() {
        return run(name).extracts().get(0).rows();
    }

    /** Each row as its values with spaces between. */
    private List<String> sql(String select) {
        return api.post(Route.to("sql"), Body.json(Map.of("sql", select)))
                .get("rows")
                .valueStream()
                .map(row -> row.valueStream().map(JsonNode::asText).collect(joining(" ")))
                .toList();
    }
}
