package dev.millrace.system;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.model.connection.DatabaseConnection;
import dev.millrace.testing.Processes;
import dev.millrace.testing.TestMariaDb;
import dev.millrace.testing.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test builds an export in the browser, from its connection to a finished job. */
class WalkThroughsTest extends AuthoringTest {
    @Test
    void aQueryFillsALookupTableThatARuleReads() {
        uploadByClicking(example("specialty-matrix/matrix.csv"));
        uploadByClicking(example("specialty-matrix/providers.csv"));
        create("Queries", "query");
        fill("/name", name);
        choose("/direction", "inbound");
        write("""
                SELECT "SE_designation__c" AS designation, "SE_Product__r.Name" AS product_name,
                  "SE_Specialty__r.SE_External_id__c" AS external_id FROM input_file__csv""");
        fill("/output/lookupTable", name);
        save();

        open("Subscriptions");
        click("New source subscription");
        page.waitForLoadState();
        fill("/name", name);
        addFile("matrix.csv", "input_file");
        add("/steps", "Query");
        choose("/steps/0/query", name);
        save();
        assertThat(startJob().testMode()).isTrue();
        click(name + "__t");
        expect(main().locator(".facts").getByText(name)).hasCount(2);

        create("Subscriptions", "subscription");
        fill("/name", name + "_providers");
        addFile("providers.csv", "providers");
        add("/steps", "Rules");
        add("/steps/0/rules");
        fill(
                "/steps/0/rules/0",
                "specialty = LOOKUP('%s__t', 'external_id', designation: designation, product_name: product)"
                        .formatted(name));
        add("/publish");
        screenshot("subscription-rules");
        save();
        assertThat(file(startJob(), "providers.csv")).contains("002,DO,Cholecap,CARD-02");
    }

    @Test
    void aTransformationQueryReshapesMasterData() {
        connect("PostgreSQL", TestPostgres.newDatabase().execute("""
                CREATE TABLE hcp (vid int PRIMARY KEY, last_name text, payer int, email text);
                INSERT INTO hcp VALUES (1, 'Ames', -1, 'a@example.org'), (2, 'Boyd', 7, 'b@example.org')""").definition(name));
        create("Data models", "data model");
        fill("/name", name);
        choose("/connection", name);
        add("/objects");
        fill("/objects/~key", "hcp");
        fill("/objects//key", "vid");
        screenshot("data-model");
        save();

        create("Queries", "query");
        fill("/name", name);
        write(
                "SELECT vid, CASE payer WHEN '-1' THEN '#N/A' ELSE payer END AS payer FROM hcp__csv ORDER BY vid LIMIT 10");
        fill("/output/file", "payers");
        press("Save");
        expect(at("/sql")).containsText("LIMIT");
        screenshot("query-refused");
        write("SELECT vid, CASE payer WHEN '-1' THEN '#N/A' ELSE payer END AS payer FROM hcp__csv ORDER BY vid");
        save();

        newSubscription();
        add("/extract", "Data model");
        choose("/extract/0/model", name);
        choose("/extract/0/objects~key", "Export none");
        expect(at("/extract/0/related")).hasCount(0);
        choose("/extract/0/objects~key", "Select objects and fields");
        add("/extract/0/objects");
        choose("/extract/0/objects/~key", "hcp");
        tick("/extract/0/objects/hcp/columns", "vid", "payer");
        add("/steps", "Query");
        choose("/steps/0/query", name);
        add("/publish");
        screenshot("subscription-model");
        save();

        assertThat(file(startJob(), "payers.csv")).isEqualTo("vid,payer\n1,#N/A\n2,7\n");
    }

    @Test
    void aBuilderQueryReadsTheStreamsOfACollector(@TempDir Path folder) throws IOException {
        uploadByClicking(Files.writeString(
                folder.resolve("orders.csv"), "id,region,amount\n1,north,5\n2,south,7\n3,north,10\n"));
        newSubscription();
        addFile("orders.csv", "orders");
        save();
        startJob();

        open("Queries");
        click("Query wizard");
        field("Read from").selectOption(name);
        field("Source").selectOption("job.orders");
        field("For another subscription").check();
        field("region").check();
        field("amount").check();
        field("Name").fill("1st");
        click("Open in the builder");
        expect(field("Name")).hasAttribute("aria-invalid", "true");
        field("Name").fill(name);
        screenshot("query-wizard");
        click("Open in the builder");
        fill("/builder/select/1/type", "integer");
        choose("/builder/select/1/aggregate", "Sum");
        fill("/builder/select/1/as", "total");
        add("/parameters", "Text");
        fill("/parameters/0/name", "region");
        fill("/parameters/0/value", "north");
        add("/builder/where");
        fill("/builder/where/0/column", "region");
        fill("/builder/where/0/equals", "{{region}}");
        choose("/inputs/0/streams", "All streams");
        press("Run");
        expect(field("Results").locator("td")).hasText(new String[] {"north", "15"});
        screenshot("query-builder");
        field("Hide SQL").check();
        expect(input("/builder/select/1/aggregate")).isHidden();
        press("SQL");
        assertThat(input("text").inputValue()).contains("GROUP BY region");
        save();

        create("Subscriptions", "subscription");
        fill("/name", name + "_totals");
        add("/steps", "Query");
        choose("/steps/0/query", name);
        add("/publish");
        save();
        assertThat(file(startJob(), name + ".csv")).isEqualTo("region,total\nnorth,15\n");

        // A later day's collection, to compare with.
        upload(name + "/orders.csv", "id,region,amount\n4,north,1\n");
        run(name);
        run(name + "_totals");
        page.navigate("/edit/queries/" + name);
        expect(field("Latest executions").locator(".execution")).hasCount(2);
        screenshot("query");
        click("Compare");
        field("region").check();
        click("Compare");
        expect(field("Changes").locator("tbody td")).hasText(new String[] {"update", "north", "15 16"});
        screenshot("compare");
    }

    @Test
    void tabularStepsTurnSalesIntoAPlan() throws IOException {
        try (ServedFile sales = new ServedFile(example("new-york-plan/sales.csv"))) {
            create("Connections", "connection");
            screenshot("connection-types");
            click("HTTP");
            fill("/name", name);
            fill("/url", sales.url());
            save();
            buildThePlan();
            assertThat(file(startJob(), "plan.csv").lines())
                    .hasSize(385)
                    .startsWith("Product,Market,Month,Scenario,Measures,Amount,Year");
        }
    }

    @Test
    void aMysqlTableIsExtractedIntoTheReportingDatabase() throws IOException {
        assumeTrue(TestMariaDb.isInstalled() || Processes.inCi(), TestMariaDb.MISSING);
        connect(
                "MySQL or MariaDB",
                TestMariaDb.newDatabase()
                        .execute(Files.readString(example("case-extraction/source.sql")))
                        .definition(name));
        newSubscription();
        choose("/type", "source");
        choose("/testMode", "No");
        add("/extract", "Table");
        choose("/extract/0/connection", name);
        choose("/extract/0/table", "test");
        fill("/extract/0/as", "cases");
        tick("/extract/0/columns", "case_key", "customer", "changed");
        fill("/extract/0/filter", "case_key > 5");
        add("/extract/0", "Pseudonymize");
        enter("/extract/0/pseudonymize", "customer");
        add("/extract/0", "Remove duplicates");
        input("/extract/0/distinct").check();
        add("/extract/0", "Delta");
        choose("/extract/0/delta/column", "changed");
        preview("/extract/0");
        expect(at("/extract/0").locator("tbody tr")).hasCount(4);
        add("/load");
        fill("/load/0/dataset", "cases");
        fill("/load/0/table", name);
        add("/load/0", "Key");
        enter("/load/0/key", "case_key");
        add("/triggers/schedule");
        fill("/triggers/schedule/0/cron", "0 3 29 2 *");
        screenshot("subscription-table");
        save();
        startJob();

        open("SQL editor");
        page.waitForLoadState();
        click(name);
        click("Run");
        expect(field("Results").locator("tbody tr")).hasCount(4);
        expect(field("Results")).not().containsText("example.org");
        screenshot("sql-editor");
    }

    private void buildThePlan() {
        newSubscription();
        add("/extract", "HTTP");
        choose("/extract/0/connection", name);
        fill("/extract/0/http", "/sales.csv");
        fill("/extract/0/as", "plan");
        add("/steps", "Map headers");
        List<String> headers = List.of("Product", "Market", "Month", "Scenario");
        for (int index = 0; index < headers.size(); index++) {
            if (index > 0) {
                add("/steps/0/mapHeaders/columns");
            }
            fill("/steps/0/mapHeaders/columns/" + index, Integer.toString(index));
            fill("/steps/0/mapHeaders/to/" + index, headers.get(index));
        }
        add("/steps", "Unpivot");
        fill("/steps/1/unpivot/fromColumn", "4");
        fill("/steps/1/unpivot/nameColumn", "Measures");
        fill("/steps/1/unpivot/valueColumn", "Amount");
        choose("/steps/1/unpivot/aggregate", "Sum");
        add("/steps", "Find and replace");
        preview("/steps/1");
        expect(at("/steps/1").locator("th").last()).containsText("Amount");
        fill("/steps/2/findReplace/find", "Budget");
        fill("/steps/2/findReplace/replace", "Plan");
        enter("/steps/2/findReplace/columns", "3");
        add("/steps", "Filter");
        choose("/steps/3/filter/action", "remove");
        add("/steps/3/filter/any", "Comparison");
        fill("/steps/3/filter/any/0/column", "Scenario");
        fill("/steps/3/filter/any/0/equals", "Actual");
        add("/steps/3/filter/any", "Comparison");
        fill("/steps/3/filter/any/1/column", "Market");
        fill("/steps/3/filter/any/1/equals", "New York");
        input("/steps/3/filter/any/1/not").check();
        add("/steps", "Insert column");
        fill("/steps/4/insertColumn/name", "Year");
        fill("/steps/4/insertColumn/value", "2027");
        add("/publish");
        preview("/steps/4");
        screenshot("subscription-steps");
        save();
    }

    private void uploadByClicking(Path file) {
        open("Files");
        click("Upload a file");
        field("Folder").fill(name);
        field("File").setInputFiles(file);
        click("Upload");
        expect(main()).containsText("Uploaded %s/%s".formatted(name, file.getFileName()));
    }

    private void addFile(String file, String dataset) {
        add("/extract", "File");
        fill("/extract/0/file", name + "/" + file);
        fill("/extract/0/as", dataset);
    }

    private void connect(String type, DatabaseConnection login) {
        create("Connections", "connection");
        click(type);
        fill("/name", name);
        fill("/url", login.url());
        fill("/user", login.user());
        fill("/password", requireNonNull(login.password()).reveal());
        page.waitForLoadState();
        press("Test");
        expect(main()).containsText("It works.");
        screenshot("connection");
        save();
    }

    private void create(String section, String noun) {
        open(section);
        click("New " + noun);
        expect(page.locator("h1")).hasText("New " + noun);
        page.waitForLoadState();
    }

    private void newSubscription() {
        create("Subscriptions", "subscription");
        fill("/name", name);
    }
}
