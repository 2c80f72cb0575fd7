package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.json.YamlText;
import dev.millrace.testing.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an operator does in the console, and what each role may do there. */
class ConsoleOperatingTest extends ConsoleTest {
    @Test
    void startJobTakesAModeAndParametersAndCursorsMoveAndReset() {
        source("CREATE TABLE t (id int PRIMARY KEY); INSERT INTO t VALUES (1), (2), (3)");
        apply("""
                {kind: Query, name: ${NAME}, sql: 'SELECT id, {{day}} AS made FROM t__csv ORDER BY id', output: {file: ids}}
                ---
                kind: Subscription
                name: ${NAME}
                parameters: [{name: day, type: date, value: 2027-01-01}]
                extract: [{table: t, connection: ${NAME}, delta: {column: id}}]
                steps: [{query: ${NAME}}]
                publish: {to: [{connection: files}]}
                """);
        run(name);
        page = signIn(token("operator"));

        page.navigate("/subscriptions/" + name);
        expect(field("Cursor of t")).hasValue("3");
        field("Cursor of t").fill("2");
        click("Move");
        expect(main()).containsText("Moved the cursor");
        screenshot("subscription-cursors");
        click("Start Job");
        field("day").fill("some day");
        click("Start");
        expectRefused("day", "The parameter 'day'");
        screenshot("start-refused");
        field("day").fill("2027-02-03");
        click("Start");
        assertThat(file(shownJob(), "ids.csv")).endsWith("3,2027-02-03\n").doesNotContain("\n1,");

        click("Subscription");
        click("Start Job");
        main().getByLabel("Full").check();
        click("Start");
        assertThat(file(shownJob(), "ids.csv")).isEqualTo("id,made\n1,2027-01-01\n2,2027-01-01\n3,2027-01-01\n");

        click("Subscription");
        click("Reset");
        expect(main()).containsText("The next job reads all of t");
        expect(field("Cursor of t")).hasCount(0);
    }

    @Test
    void aRunningJobIsFoundCancelledAndRetried() {
        TestPostgres source = source(SLOW_SOURCE);
        apply(
                "{kind: Subscription, name: ${NAME}_slow, extract: [{table: t, connection: ${NAME}}], publish: {to: [{connection: files}]}}");
        start(name + "_slow");

        open("Jobs");
        field("Search").fill(name.toUpperCase(Locale.ROOT));
        page.waitForURL(url -> url.contains("search="));
        expect(main().locator("tbody tr")).hasCount(1);
        click(name + "_slow");
        expect(page.locator("#head .state.running")).isVisible();
        screenshot("job-running");
        click("Cancel");
        expect(page.locator("#head .state.cancelled")).isVisible();

        source.execute("UPDATE pause SET seconds = 0");
        click("Retry");
        expect(page.locator("#head .state.succeeded")).isVisible();
        expect(page.locator(".diagram")).containsText("1 row");
    }

    @Test
    void theOverviewSaysWhenItListsOnlySomeJobs() {
        source("CREATE VIEW t AS SELECT 1 AS a FROM pg_sleep(600)");
        apply(EXPORT);
        Deque<Job> started = new ArrayDeque<>();
        try {
            // One runs, and the others wait for it.
            while (started.size() < 7) {
                started.push(start(name));
            }
            open("Overview");
            expect(main()).containsText(started.getFirst().id());
            expect(main()).not().containsText("More jobs are");

            started.push(start(name));
            open("Overview");
            screenshot("overview-busy");
            click("More jobs are queued");
            expect(main().getByText(name)).hasCount(7);
        } finally {
            started.forEach(job -> ended(jobs.cancel(job.id()), JobState.CANCELLED));
        }
    }

    @Test
    void aFileIsFoundByAnyPartsOfItsPath() {
        List.of("in/Prices.csv", "in/stock.csv", "out/old-prices.csv")
                .forEach(path -> upload(name + "/" + path, "a\n"));
        open("Files");

        field("Search").fill("prices " + name);

        expect(main().locator("tbody a")).hasText(new String[] {name + "/in/Prices.csv", name + "/out/old-prices.csv"});
    }

    @Test
    void aTableThatIsReadIsDeletedOnceItsReadersHaveBeenNamed() {
        api.put(Route.to("lookup-tables", name + "__t"), Body.text("text/csv", "k\na\n"));
        apply("{kind: Query, name: ${NAME}_reader, sql: SELECT k FROM ${NAME}__t, output: {file: keys}}");
        List<String> questions = new ArrayList<>();
        page.onDialog(dialog -> {
            questions.add(dialog.message());
            dialog.accept();
        });
        page.navigate("/tables/" + name + "__t");
        screenshot("table-read");

        click("Delete");

        expect(main()).containsText("Deleted " + name + "__t");
        assertThat(questions).singleElement().asString().contains("read by Query '" + name + "_reader'");
    }

    @Test
    void anExportedPackageHoldsWhatWasTickedAndComesBackIn() throws IOException {
        apply("""
                {kind: Query, name: ${NAME}_query, sql: SELECT 1 AS one, output: {file: one}}
                ---
                {kind: Subscription, name: ${NAME}, steps: [{query: ${NAME}_query}]}
                """);
        open("Packages");
        field(name).check();
        Path exported = page.waitForDownload(() -> click("Export")).path();
        assertThat(YamlText.documents(Files.readString(exported)))
                .extracting(document -> document.path("name").asText())
                .containsExactly(name + "_query", name);

        field("Package").fill("{kind: Query, name: q, sqll: SELECT 1}");
        click("Import");
        expectRefused("Package", "sqll");
        screenshot("packages-refused");
        api.delete(Route.to("subscriptions", name));
        field("Package").fill(Files.readString(exported));
        click("Import");
        expect(page.locator("#imported tr")).containsText(new String[] {"Unchanged", "Created"});
        expect(page.locator(".refusal")).hasCount(0);

        assertThat(page.navigate("/packages/export?subscriptions=" + name).status())
                .isEqualTo(422);
        expect(main()).containsText("use one of query, subscription");
    }

    @Test
    void aSmallFormMarksTheFieldThatWasRefused(@TempDir Path folder) throws IOException {
        Path ragged = Files.writeString(folder.resolve("ragged.csv"), "a,b\n1,2,3\n");
        open("Tokens");
        field("Name").fill("admin");
        click("Make a token");
        expectRefused("Name", "exists");
        expect(field("Name")).hasValue("admin");
        screenshot("tokens-refused");

        open("Files");
        click("Upload a file");
        field("Folder").fill("../up");
        field("File").setInputFiles(ragged);
        click("Upload");
        expectRefused("Folder", "..");

        page.navigate("/tables");
        click("Upload a table");
        field("Name").fill("1st");
        field("CSV file").setInputFiles(ragged);
        click("Upload");
        expectRefused("Name", "1st");
        field("Name").fill(name);
        click("Upload");
        expectRefused("CSV file", "3");
        screenshot("table-refused");
    }

    @Test
    void anUploadIsSpooledInTheStacksOwnFolder(@TempDir Path folder) throws IOException {
        open("Files");
        click("Upload a file");
        field("Folder").fill(name);
        field("File").setInputFiles(Files.writeString(folder.resolve("a.csv"), "a\n"));
        click("Upload");

        eventually().ignoreExceptions().until(() -> api.text(Route.file(name + "/a.csv")), "a\n"::equals);
        assertThat(stack.data().root().resolve("scratch/config-service/uploads"))
                .isDirectory();
    }

    @Test
    void aRoleIsRefusedWhatItsPagesDoNotOffer() {
        apply("{kind: Subscription, name: ${NAME}, extract: [{file: a.csv, as: a}]}");
        Map<String, List<String>> refused = Map.of(
                "viewer",
                        List.of(
                                "/subscriptions/" + name + "/jobs",
                                "/subscriptions/" + name + "/cursors/a",
                                "/sql/run"),
                "operator",
                        List.of(
                                "/packages",
                                "/edit/subscriptions/" + name + "/delete",
                                "/revisions/subscriptions/" + name),
                "editor", List.of("/tokens", "/edit/connections/" + name + "/delete"));
        source("CREATE TABLE t (id int)");

        refused.forEach((role, paths) -> {
            page = signIn(token(role));
            page.navigate("/subscriptions/" + name);
            expect(page.locator("#head").getByText("Start Job")).hasCount(role.equals("viewer") ? 0 : 1);
            expect(page.locator("#head").getByText("Edit")).hasCount(role.equals("editor") ? 1 : 0);
            for (String path : paths) {
                Object reply = page.evaluate("""
                        async path => {
                          const reply = await fetch(path, {method: 'POST', body: new URLSearchParams({revision: 1})});
                          return reply.status + ' ' + await reply.text();
                        }""", path);
                assertThat(reply)
                        .as("%s at %s", role, path)
                        .asString()
                        .startsWith("403")
                        .contains("needs the role");
            }
        });
    }

    private void expectRefused(String label, String reason) {
        expect(field(label).locator("+ .refusal")).containsText(reason);
        expect(field(label)).hasAttribute("aria-invalid", "true");
        expect(field(label)).isFocused();
    }
}
