package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Download;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route.FulfillOptions;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.testing.Processes;
import dev.millrace.testing.TestMariaDb;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.junit.jupiter.api.Test;

class ConsoleEditingTest extends AuthoringTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    @Test
    void savingChangesOnlyWhatWasTouched() {
        apply("""
                kind: Subscription
                name: ${NAME}
                description: "two\\r\\nlines "
                parameters: [{name: key, type: encrypted, value: hunter2secret}]
                extract: [{file: in.csv, as: rows, format: {delimiter: "~", quote: ""}}]
                steps:
                  - selectColumns: {columns: ["2027", 0]}
                  - findReplace: {find: x, replace: ""}
                  - filter: {action: keep, all: [{column: a, oneOf: ["", b]}]}
                """);
        JsonNode before = stored("subscriptions", name);
        // A drag is lost if the page scrolls between the press and the move.
        page.setViewportSize(1360, 3000);
        page.navigate("/edit/subscriptions/" + name);
        assertThat(page.content()).doesNotContain("hunter2secret");
        fill("/title", MARKUP);
        redrawn(() -> at("/steps/2").getByLabel("Move").first().press("ArrowUp"));
        expect(at("/steps/1").getByLabel("Move").first()).isFocused();
        redrawn(() -> at("/steps/1")
                .getByLabel("Move")
                .first()
                .dragTo(at("/steps/0").locator("h3").first()));
        Page flow = page.waitForPopup(() -> click("Data Flow View"));
        expect(flow.locator("main")).containsText("unsaved changes");
        press("YAML");
        screenshot("subscription-yaml");
        save();

        JsonNode after = stored("subscriptions", name);
        assertThat(after.path("title").asText()).isEqualTo(MARKUP);
        assertThat(after.path("steps"))
                .containsExactly(before.at("/steps/2"), before.at("/steps/0"), before.at("/steps/1"));
        for (String key : List.of("description", "parameters", "extract")) {
            assertThat(after.get(key)).isEqualTo(before.get(key));
        }
    }

    @Test
    void encryptedParametersKeepTheirValuesWhenRenamedAndMoved() {
        apply("""
                kind: Query
                name: ${NAME}
                sql: SELECT 1 AS one
                output: {file: one}
                parameters: [{name: a, type: encrypted, value: first-secret}, {name: b, type: encrypted, value: second-secret}]
                """);
        page = signIn(token("editor"));
        page.navigate("/edit/queries/" + name);

        fill("/parameters/1/name", "a");
        press("Save");
        fill("/parameters/0/name", "c");
        redrawn(() -> at("/parameters/1").getByLabel("Move").first().press("ArrowUp"));
        press("Run");
        press("YAML");
        assertThat(page.content()).doesNotContain("-secret");
        save();

        assertThat(stored("queries", name).path("parameters"))
                .extracting(parameter -> parameter.path("name").asText() + "="
                        + parameter.path("value").asText())
                .containsExactly("a=second-secret", "c=first-secret");
    }

    @Test
    void aRefusedFormKeepsWhatWasTypedAndNobodyOverwritesAnother() {
        String query = "{kind: Query, name: ${NAME}, sql: SELECT 1 AS one, output: {file: one}, title: %s}";
        apply(query.formatted("first"));
        page.navigate("/edit/queries/" + name);
        fill("/output/file", "1 bad");
        press("Save");
        expect(input("/output/file")).hasValue("1 bad");
        expect(input("/output/file")).hasAttribute("aria-invalid", "true");
        expect(input("/output/file")).isFocused();

        apply(query.formatted("theirs"));
        fill("/output/file", "mine");
        press("Save");
        expect(main()).containsText("since you read it");
        expect(input("/output/file")).hasValue("mine");
        assertThat(stored("queries", name).path("title").asText()).isEqualTo("theirs");
    }

    @Test
    void aFormOutlastsAProxysErrorAndTheEndOfItsSession() {
        apply("{kind: Query, name: ${NAME}, sql: SELECT 1 AS one, output: {file: one}}");
        page.navigate("/edit/queries/" + name);
        fill("/title", "typed");
        page.route(
                "**/edit/queries",
                route -> route.fulfill(new FulfillOptions().setStatus(503).setBody("No upstream")));
        click("Save");
        expect(page.locator("body")).hasAttribute("data-trouble", Pattern.compile("503"));
        page.unrouteAll();

        page.context().clearCookies();
        click("Save");
        Page signIn = page.waitForPopup(() -> click("Sign in in a new tab"));
        signIn.getByLabel("Token").fill(stack.token());
        signIn.getByLabel("Token").press("Enter");
        signIn.waitForURL(console + "/");
        save();
        assertThat(stored("queries", name).path("title").asText()).isEqualTo("typed");
    }

    @Test
    void aQueryIsTriedOnWhatTheStepsBeforeItLeave() {
        upload(name + ".csv", "amount\n5\n");
        apply("""
                {kind: Query, name: ${NAME}, sql: 'SELECT CAST(n AS int) * 2 AS n FROM sums__csv', output: {file: sums}}
                ---
                kind: Subscription
                name: ${NAME}
                extract: [{file: ${NAME}.csv, as: sums}]
                steps: [{mapHeaders: {columns: [amount], to: [n]}}, {query: ${NAME}}]
                """);
        page.navigate("/edit/queries/" + name);
        press("Run");
        expect(field("Results").locator("td")).hasText("10");
        page.navigate("/subscriptions/" + name);
        expect(page.locator(".diagram")).containsText("Map headers");
    }

    @Test
    void whatARefusalAsksForCanBeDoneInTheForm() {
        apply("""
                {kind: Query, name: ${NAME}, sql: SELECT 1 AS one, output: {file: one}}
                ---
                kind: Subscription
                name: ${NAME}
                steps: [{query: ${NAME}}]
                publish: {format: {delimiter: ";"}, to: [{connection: files}]}
                """);
        page.navigate("/edit/subscriptions/" + name);
        choose("/publish/format/type", "JSON");
        press("Save");
        screenshot("subscription-refused");
        redrawn(() -> at("/publish/format/delimiter").getByLabel("Remove").click());
        save();

        assertThat(stored("subscriptions", name).at("/publish/format")).hasToString("{\"type\":\"json\"}");
    }

    @Test
    void aPickerSaysWhyItListsNothingAndAStoredPasswordIsKeptUnseen() {
        // The tests' PostgreSQL takes any password, so it would not show that one was lost.
        assumeTrue(TestMariaDb.isInstalled() || Processes.inCi(), TestMariaDb.MISSING);
        save(TestMariaDb.newDatabase().definition(name));
        page.navigate("/edit/connections/" + name);
        expect(input("/password")).isEmpty();
        fill("/title", "Sales");
        save();
        press("Test");
        expect(main()).containsText("It works.");

        fill("/user", "nobody");
        fill("/password", "wrong");
        save();
        page.navigate("/new/subscriptions");
        add("/extract", "Table");
        expect(at("/extract/0/table")).containsText("Choose a connection");
        choose("/extract/0/connection", name);
        expect(main()).containsText("can't be listed, so type their names");
        screenshot("picker-failed");
    }

    @Test
    void aQueryIsCopiedAndDeletedWithItsSubscriptionsShown() {
        apply("""
                {kind: Query, name: ${NAME}, sql: SELECT 1 AS one, output: {file: one}}
                ---
                {kind: Subscription, name: ${NAME}_user, steps: [{query: ${NAME}}]}
                """);
        Page viewer = signIn(token("viewer"));
        viewer.navigate("/edit/queries/" + name);
        expect(viewer.getByLabel("Title")).isDisabled();

        page.navigate("/edit/queries/" + name);
        click("Copy");
        click("Make the copy");
        expect(page.locator("h1")).hasText(name + "_copy");
        page.navigate("/edit/queries/" + name);
        click("Delete");
        expect(page.locator("#delete")).containsText(name + "_user");
        screenshot("query-delete");
        click("Delete the query");
        page.waitForURL("**/queries");
        assertThat(stored("subscriptions", name + "_user").path("steps")).isEmpty();
    }

    @Test
    void theSqlEditorListsAndCompletesDatasetsWithTheirTypes() {
        source("CREATE TABLE amounts AS SELECT 1.5::numeric(4,1) AS amount");
        apply("{kind: Subscription, name: '${NAME}', extract: [{table: amounts, connection: '${NAME}'}]}");
        run(name);
        page.navigate("/sql");
        field("Datasets of").selectOption(name);

        page.locator("[data-insert='job.amounts']").click();
        expect(input("sql")).hasValue("SELECT * FROM job.amounts");
        expect(page.locator("[data-insert='amount']")).containsText("numeric(4,1)");
        write("SELECT amount * 2 AS twice FROM job.amo");
        page.keyboard().press("Control+Space");
        expect(page.locator(".ace_autocomplete")).containsText("amounts");
        page.keyboard().press("Enter");
        expect(input("sql")).hasValue("SELECT amount * 2 AS twice FROM job.amounts");
        click("Run");
        expect(field("Results")).containsText("3.0");
    }

    @Test
    void theSqlEditorMarksErrorsCompletesAndDownloadsTextAsText() throws IOException {
        api.put(Route.to("lookup-tables", name + "__t"), Body.text("text/csv", "first_name\n=1+1\n" + MARKUP + "\n"));
        page.navigate("/sql");
        write("SELECT 1,\n  2 FROM FROM");
        page.keyboard().press("Control+Enter");
        expect(field("Results")).containsText("Line 2, column 10");
        expect(page.locator(".ace_gutter-cell.ace_error")).hasText("2");

        write("SELECT first_name, 7 AS seven, chr(7) || '_x0041_' AS bell, NULL AS nothing FROM " + name);
        page.keyboard().press("Control+Space");
        expect(page.locator(".ace_autocomplete")).containsText(name + "__t");
        page.keyboard().press("Enter");
        expect(input("sql")).hasValue(Pattern.compile("__t$"));
        click("Run");
        expect(field("Results")).containsText(MARKUP);
        Download download = page.waitForDownload(() -> click("Download as xlsx"));
        try (ReadableWorkbook workbook = new ReadableWorkbook(download.path().toFile())) {
            assertThat(workbook.getFirstSheet().read().get(1).stream())
                    .extracting(Cell::getType, Cell::getRawValue)
                    .containsExactly(
                            tuple(CellType.STRING, "=1+1"),
                            tuple(CellType.NUMBER, "7"),
                            tuple(CellType.STRING, "_x0007__x005F_x0041_"),
                            tuple(CellType.EMPTY, null));
        }
        click("Save as a query");
        expect(input("/sql")).hasValue(Pattern.compile("AS seven"));
    }

    @Test
    void queryExpressProposesABuilderQuery() {
        api.put(Route.to("lookup-tables", name + "__t"), Body.text("text/csv", "first_name\nAda\n"));
        page.navigate("/query-express");
        field("Source").selectOption(name + "__t");
        expect(main().getByText("Open in the builder")).isEnabled();
        field("Target columns").fill("FirstName, Phone");
        field("Name").fill(name);
        screenshot("query-express");
        click("Open in the builder");
        expect(input("/builder/select/0/column")).hasValue("first_name");
        expect(main()).containsText("Nothing in the source matches Phone");
    }
}
