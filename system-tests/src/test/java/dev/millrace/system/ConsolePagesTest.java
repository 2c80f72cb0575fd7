package dev.millrace.system;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConsolePagesTest extends ConsoleTest {
    private static final String MARKUP = "<img src=x id=injected>";

    @Test
    void aLookupTableIsLoadedMergedAndUsedByClickingAlone() throws IOException {
        screenshot("overview-first");
        open("Files");
        for (String file : List.of("matrix.csv", "matrix_changes.csv", "providers.csv")) {
            click("Upload a file");
            field("File").setInputFiles(example("specialty-matrix/" + file));
            click("Upload");
            expect(main()).containsText("Uploaded inbox/" + file);
        }
        screenshot("files");

        open("Packages");
        field("Package file").setInputFiles(example("specialty-matrix/matrix.yaml"));
        expect(field("Package")).not().hasValue("");
        click("Dry run");
        expect(main()).containsText("Nothing was saved");
        screenshot("packages");
        click("Import");
        expect(main()).containsText("Imported the package");

        startJob("load_matrix");
        startJob("update_matrix");
        click("specialty_matrix__t");
        field("Equals").fill("NP");
        click("Look up");
        expect(page.locator("#found")).hasText("PSYC-03");
        screenshot("table");
        click("update_matrix");
        screenshot("subscription");
        click("Data Flow View");
        screenshot("flow");
        click("View Query");
        expect(page.locator(".modal.show")).containsText("UNION ALL");
        page.locator(".modal.show .btn-close").click();

        startJob("fill_specialties");
        expect(page.locator(".diagram")).containsText("4 rows");
        screenshot("job");
        assertThat(page.waitForDownload(() -> click("providers.csv")).path())
                .content()
                .contains("002,DO,Cholecap,CARD-07");
        assertThat(page.waitForDownload(() -> click("Download log")).path()).isNotEmptyFile();
        for (String section : List.of(
                "Overview", "Jobs", "Subscriptions", "Queries", "Tables", "Connections", "Data models", "Tokens")) {
            open(section);
            expect(page.locator("h1")).hasText(section);
            screenshot(section);
        }
    }

    @Test
    void usersTextStaysTextAndViewersSeeNoRowsLogsOrErrorTexts(@TempDir Path folder) throws IOException {
        String csv = "id,cell\n1," + MARKUP + "\n";
        open("Tables");
        click("Upload a table");
        field("Name").fill(name);
        field("CSV file").setInputFiles(Files.writeString(folder.resolve("cells.csv"), csv));
        click("Upload");
        field("Equals").fill("1");
        click("Look up");
        expect(page.locator("#found")).hasText(MARKUP);

        apply("""
                {kind: Query, name: ${NAME}, sql: "SELECT CAST(cell AS int) AS \\"<b id=injected>\\" FROM ${NAME}__t", output: {file: cells}}
                ---
                {kind: Subscription, name: ${NAME}, title: "<i id=injected>", steps: [{query: ${NAME}}]}
                """.replace("${NAME}", name));
        Job job = ended(start(name), JobState.FAILED);
        String message = requireNonNull(requireNonNull(job.error()).message());
        Map.of(
                        "/subscriptions/" + name,
                        "<i id=injected>",
                        "/subscriptions/" + name + "/flow",
                        "<b id=injected>",
                        "/jobs/" + job.id(),
                        message)
                .forEach((path, text) -> {
                    page.navigate(path);
                    expect(main()).containsText(text);
                    expect(page.locator("#injected")).hasCount(0);
                });
        page.navigate("/jobs/" + job.id());
        screenshot("job-failed");
        expect(main()).containsText("Correct the definition or the data, then start a new job");
        expect(page.locator("button[hx-post$='/retry']")).hasCount(0);

        page = signIn(token("viewer"));
        page.navigate("/jobs/" + job.id());
        expect(main()).containsText("need the operator role");
        expect(main()).not().containsText(message);
        expect(main()).not().containsText("Download log");
        for (String path : List.of(
                "/jobs/" + job.id() + "/log",
                "/jobs/" + job.id() + "/files/cells.csv",
                "/tables/" + name + "__t/rows",
                "/files",
                "/tokens")) {
            assertThat(page.navigate(path).status()).as(path).isEqualTo(403);
        }
        screenshot("error");
    }

    @Test
    void listsSearchPageAndRememberAndRevisionsRestore() {
        String subscription =
                "{kind: Subscription, name: %s_%s, title: %s, extract: [{file: a.csv, connection: files, as: a}]}";
        apply(IntStream.range(10, 40)
                .mapToObj(number -> subscription.formatted(name, number, "first"))
                .collect(joining("\n---\n")));
        apply(subscription.formatted(name, 39, "second"));
        open("Subscriptions");
        field("Search").fill(name);
        page.waitForURL(url -> url.contains(name));
        click("Next");
        expect(main()).containsText("26–30 of 30");
        click("Favourite " + name + "_39");
        expect(field("Favourite " + name + "_39")).hasAttribute("aria-pressed", "true");
        field("Favourites").check();
        expect(main()).containsText("1–1 of 1");
        click("Views");
        field("Name of the view").fill(name);
        click("Save");
        expect(main()).containsText("Saved the view");
        open("Subscriptions");
        click("Views");
        click(name);
        expect(main()).containsText("1–1 of 1");

        click("revision 2");
        expect(page.locator(".diff .removed")).containsText("first");
        screenshot("revisions");
        apply(subscription.formatted(name, 39, "third"));
        click("Restore");
        expect(main()).containsText("since you read it");
        page.reload();
        main().getByText("Restore").last().click();
        expect(main()).containsText("Restored revision 1");
        assertThat(api.get(Route.to("subscriptions", name + "_39"))
                        .path("title")
                        .asText())
                .isEqualTo("first");
    }

    private void startJob(String subscription) {
        open("Subscriptions");
        field("Search").fill(subscription);
        page.waitForURL(url -> url.contains("search="));
        click(subscription);
        click("Start Job");
        click("Start");
        expect(page.locator("#head .state.succeeded")).isVisible();
    }
}
