package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Back, a slow network and a second editor change nothing that the user did not, and lose nothing that they did. */
class ConsoleLostWorkTest extends AuthoringTest {
    private static final String TABLES = """
            CREATE TABLE orders (id int, customer text, total numeric, note text);
            CREATE TABLE orders_old (LIKE orders);
            CREATE TABLE people (id int, email text)
            """;
    private static final String ORDERS = """
            kind: Subscription
            name: ${NAME}
            extract: [{table: orders, connection: ${NAME}, columns: [customer]}]
            publish: {archive: %s, to: [{connection: files}]}
            """;

    @Test
    void afterBackOnlyTheEditedFieldChanges() {
        source(TABLES);
        apply(ORDERS.formatted("none"));
        page.navigate("/edit/subscriptions/" + name);
        tick("/extract/0/columns", "note");
        choose("/publish/archive", "gzip");
        save();
        apply(ORDERS.formatted("zip").replace("[customer]", "[total, id]"));

        page.goBack();
        fill("/title", "Orders");
        save();

        JsonNode saved = stored("subscriptions", name);
        assertThat(saved.path("title").asText()).isEqualTo("Orders");
        assertThat(saved.at("/extract/0/columns")).hasToString("[\"total\",\"id\"]");
        assertThat(saved.at("/publish/archive").asText()).isEqualTo("zip");
    }

    @Test
    void keysTypedWhileAMenuRedrawsTheFormStayInOrder() {
        source(TABLES);
        apply(ORDERS.formatted("none"));
        page.navigate("/edit/subscriptions/" + name);
        List<Route> held = new ArrayList<>();
        page.route("**/edit/subscriptions", held::add);

        redrawn(() -> {
            input("/publish/format/type").selectOption("json");
            page.waitForCondition(() -> held.size() == 1);
            input("/publish/to/0/path").pressSequentially("exdaily");
            "daily".chars().forEach(letter -> page.keyboard().press("ArrowLeft"));
            held.get(0).resume();
            page.waitForCondition(() -> held.size() == 2);
            page.keyboard().type("po");
            held.get(1).resume();
            page.waitForCondition(() -> held.size() == 3);
            held.get(2).resume();
        });
        page.keyboard().type("rts/");

        expect(input("/publish/to/0/path")).hasValue("exports/daily");
        expect(input("/publish/format/delimiter")).hasCount(0);

        // A button's work is done once, though it is sent twice.
        redrawn(() -> {
            click("Add destination");
            page.waitForCondition(() -> held.size() == 4);
            input("/title").pressSequentially("Dai");
            page.unrouteAll();
        });
        page.keyboard().type("ly");
        expect(input("/title")).hasValue("Daily");
        expect(at("/publish/to").locator(".part-item")).hasCount(2);
    }

    @Test
    void whatFollowedFromATableFollowsTheNextOne() {
        source(TABLES);
        apply(ORDERS.formatted("none"));
        page.navigate("/edit/subscriptions/" + name);

        choose("/extract/0/table", "orders_old");
        expect(at("/extract/0/columns").locator(":checked")).hasValue("customer");
        choose("/extract/0/table", "people");
        expect(main()).containsText("The ticks for customer were cleared");
        expect(input("/extract/0/as")).hasAttribute("placeholder", "people");
        choose("/type", "source");
        expect(input("/testMode").locator(":checked")).hasText("Default (Yes)");
        screenshot("another-table");
        save();

        JsonNode saved = stored("subscriptions", name);
        assertThat(saved.at("/extract/0/as").asText()).isEqualTo("people");
        assertThat(saved.at("/extract/0/columns")).isEmpty();
        assertThat(saved.path("testMode").asBoolean()).isTrue();
    }

    @Test
    void mappedHeadersStayInPairsAndANumericNameIsAName() {
        upload(name + ".csv", "a,4,c,d,e\n1,2,3,4,5\n");
        apply("""
                kind: Subscription
                name: ${NAME}
                extract: [{file: ${NAME}.csv, as: rows}]
                steps: [{mapHeaders: {columns: [a, c], to: [first, third]}}]
                publish: {to: [{connection: files}]}
                """);
        page.navigate("/edit/subscriptions/" + name);
        preview("/extract/0");

        redrawn(() -> at("/steps/0/mapHeaders/columns/0").getByLabel("Remove").click());
        add("/steps/0/mapHeaders/columns");
        press("Save");
        screenshot("map-headers-refused");
        fill(
                "/steps/0/mapHeaders/columns/1",
                input("/steps/0/mapHeaders/columns/1~list")
                        .locator("option")
                        .nth(1)
                        .getAttribute("value"));
        fill("/steps/0/mapHeaders/to/1", "second");
        preview("/steps/0");
        screenshot("map-headers");
        save();

        assertThat(file(startJob(), "rows.csv")).startsWith("a,second,third,d,e\n");
    }

    @Test
    void editsAreNotDiscardedWithoutAQuestion() {
        source(TABLES);
        apply("""
                {kind: DataModel, name: '${NAME}', connection: '${NAME}', objects: {people: {key: id}}}
                ---
                {kind: Subscription, name: '${NAME}', extract: [{model: '${NAME}', objects: {people: {columns: [email]}}}]}
                """);
        page.navigate("/edit/subscriptions/" + name);
        List<String> questions = answering(false);

        choose("/extract/0/objects~key", "Export none");
        expect(at("/extract/0/objects/people/columns").locator(":checked")).hasValue("email");
        fill("/title", "Unsaved");
        click("Copy");
        click("Make the copy");

        assertThat(questions).hasSize(2);
        assertThat(questions.get(0)).contains("File and field selection");
        assertThat(questions.get(1)).contains("unsaved changes");
        expect(input("/title")).hasValue("Unsaved");
    }

    @Test
    void aRefusedDownloadLeavesTheEditorAsItIsAndANewQueryIsNotLeftUnasked() {
        page.navigate("/sql");
        field("Engine").selectOption("DuckDB");
        write("SELECT repeat('x', 40000) AS long_text");
        click("Download as xlsx");
        expect(page.locator("#notices")).containsText("too long a value");
        expect(field("Engine")).hasValue("DUCKDB");

        click("Save as a query");
        expect(input("/sql")).hasValue(Pattern.compile("long_text"));
        List<String> questions = answering(false);
        page.getByLabel("Sections").getByText("Jobs").dispatchEvent("click");
        page.waitForCondition(() -> !questions.isEmpty());

        assertThat(questions.get(0)).startsWith("beforeunload");
        expect(input("/engine")).hasValue("duckdb");
    }
}
