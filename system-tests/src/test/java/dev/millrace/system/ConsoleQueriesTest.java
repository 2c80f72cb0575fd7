package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Download;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.testing.TestPostgres;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.time.LocalDateTime;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;

/** The rows that the wizard, the builder, the SQL editor and previews show are those that the user asked for. */
class ConsoleQueriesTest extends AuthoringTest {
    private static final String SALES = """
            CREATE TABLE sales (id int, country text, total numeric(6,2));
            INSERT INTO sales VALUES (1, 'Brazil', 8.91), (2, 'Brazil', 23.86), (3, 'Norway', 9.5), (4, 'Norway', 10.5)
            """;
    private static final String SORTED_SALES = """
            kind: Subscription
            name: ${NAME}
            parameters: [{name: country, type: string, value: Brazil}]
            extract: [{table: sales, connection: ${NAME}}]
            steps: [{sort: {by: [id]}, as: sorted}]
            publish: {to: [{connection: files}]}
            """;

    @Test
    void aWizardsQueryRanksTheJobsOwnRowsByValue() {
        TestPostgres database = source(SALES);
        apply(SORTED_SALES);
        run(name);
        open("Queries");
        click("Query wizard");
        field("Read from").selectOption(name);
        field("Source").selectOption("job.sales");
        field("Name").fill(name);
        field("country").check();
        field("total").check();
        screenshot("wizard-on-an-extract");
        click("Open in the builder");
        choose("/builder/select/1/aggregate", "Min");
        fill("/builder/select/1/as", "least");
        add("/builder/select");
        fill("/builder/select/2/column", "total");
        choose("/builder/select/2/aggregate", "Max");
        fill("/builder/select/2/as", "most");
        add("/builder/orderBy");
        expect(input("/builder/orderBy/0/column~list").locator("[value=most]")).hasCount(1);
        fill("/builder/orderBy/0/column", "total");
        press("Run");
        expect(at("/builder/orderBy/0/column")).containsText("one of the headers least, most");
        fill("/builder/orderBy/0/column", "most");
        press("Run");
        expect(field("Results").locator("td"))
                .hasText(new String[] {"Norway", "9.50", "10.50", "Brazil", "8.91", "23.86"});
        screenshot("builder-on-an-extract");
        save();
        expect(input("subscription")).hasValue(name);
        fill("/title", "Range");
        expect(page.getByText("Saved.")).isHidden();
        save();

        page.navigate("/edit/subscriptions/" + name);
        add("/steps", "Query");
        choose("/steps/1/query", name);
        save();
        database.execute("INSERT INTO sales VALUES (5, 'Norway', 100)");

        assertThat(file(startJob(), name + ".csv"))
                .isEqualTo("country,least,most\nBrazil,8.91,23.86\nNorway,9.50,100.00\n");
    }

    @Test
    void aMaximumOfTextNeedsAType() {
        api.put(Route.to("lookup-tables", name + "__t"), Body.text("text/csv", "total\n8.91\n23.86\n"));
        page.navigate("/query-wizard");
        field("Source").selectOption(name + "__t");
        field("total").check();
        field("Name").fill(name);
        click("Open in the builder");
        choose("/builder/select/0/aggregate", "Max");
        press("Run");
        expect(at("/builder/select/0/type")).containsText("9 comes after 10");
        screenshot("maximum-of-text");

        fill("/builder/select/0/type", "decimal(12,2)");
        press("Run");
        expect(field("Results").locator("td")).hasText("23.86");
    }

    @Test
    void queryExpressReadsAHeaderAsCsvAndNamesItsGuesses() {
        upload(name + ".csv", "cust_num,country,total,city_state\n7,US,9,\"Albany, NY\"\n");
        apply("{kind: Subscription, name: '${NAME}', extract: [{file: '${NAME}.csv', as: people}]}");
        page.navigate("/query-express");
        field("Read from").selectOption(name);
        field("Source").selectOption("job.people");
        field("Target columns").fill("\"Customer Number\",\"City, State\",Count,Total Tax");
        field("Name").fill(name);
        click("Open in the builder");

        expect(main()).containsText("only alike: Customer Number from cust_num");
        expect(main()).containsText("Nothing in the source matches Count, Total Tax");
        screenshot("express-proposal");
        press("Run");
        expect(field("Results").locator("th").nth(1)).containsText("City, State");
        expect(field("Results").locator("td").nth(1)).hasText("Albany, NY");
        save();
        assertThat(stored("queries", name).path("inputs")).isEmpty();
    }

    @Test
    void aValueTypedInTheEditorWinsOverTheSubscriptions() {
        source(SALES);
        apply(SORTED_SALES);
        run(name);
        page.navigate("/sql");
        field("Datasets of").selectOption(name);
        write("SELECT DISTINCT country FROM job.sorted WHERE country = {{country}}");
        click("Run");
        expect(field("Results").locator("td")).hasText("Brazil");
        field("country").fill("Norway");
        screenshot("sql-editor-outdated");
        click("Run");
        expect(field("Results").locator("td")).hasText("Norway");

        field("Read its latest streams").check();
        click("Save as a query");
        expect(input("/parameters/0/value")).hasValue("Norway");
        expect(at("/inputs/0")).hasCount(0);
        press("Run");
        expect(main()).containsText("that wins over the value in this form");
    }

    @Test
    void aPreviewSaysThatItReadASample() {
        source("CREATE TABLE t AS SELECT generate_series(1, 1074) AS n");
        apply("""
                kind: Subscription
                name: ${NAME}
                extract: [{table: t, connection: ${NAME}}]
                steps: [{filter: {action: keep, all: [{column: n, equals: "1074"}]}}]
                """);
        page.navigate("/edit/subscriptions/" + name);
        preview("/steps/0");

        expect(at("/steps/0").locator(".samples")).containsText("From a sample");
        screenshot("preview-of-a-sample");
        assertThat(millrace("preview", name).err()).contains("only the first 1000 rows");
        assertThat(millrace("preview", name, "--sample", 2000).err()).isEmpty();
    }

    @Test
    void savingFindsRepeatedAndUnknownColumns() {
        source(SALES);
        String both = """
                {kind: Query, name: '${NAME}', sql: '%s', output: {file: result}}
                ---
                {kind: Subscription, name: '${NAME}', extract: [{table: sales, connection: '${NAME}'%s}], steps: [{query: '${NAME}'}]}
                """;
        String join = "SELECT * FROM job.sales a JOIN job.sales b ON a.id = b.id";

        assertThatThrownBy(() -> apply(both.formatted(join, ", columns: [id]")))
                .hasMessageContaining("more than one column named 'id'");
        assertThatThrownBy(() -> apply(both.formatted("SELECT total FROM job.sales", ", columns: [id]")))
                .hasMessageContaining("the column 'total'");

        apply(both.formatted("SELECT * FROM job.sales", ""));
        run(name);
        assertThat(apply(both.formatted("SELECT totl FROM job.sales", ""))
                        .path("warnings")
                        .findValuesAsText("code"))
                .containsExactly("UNKNOWN_COLUMN");
        page.navigate("/edit/queries/" + name);
        write(join);
        press("Run");
        expect(at("/sql")).containsText("more than one column named 'id'");
        save();
        expect(main().locator(".alert-warning")).containsText("more than one column named 'id'");
    }

    @Test
    void apachePoiReadsTheDownload() throws IOException {
        page.navigate("/sql");
        write(
                "SELECT '=1+1' AS \"Größe\", 23.86 AS n, DATE '2027-01-31' AS d, true AS b, chr(7) || '_x0041_ <&>' AS odd, 12345678901234567 AS id");
        Download download = page.waitForDownload(() -> click("Download as xlsx"));

        assertThat(download.suggestedFilename()).isEqualTo("result.xlsx");
        try (InputStream in = Files.newInputStream(download.path());
                XSSFWorkbook workbook = new XSSFWorkbook(in)) {
            Row row = workbook.getSheet("Result").getRow(1);
            assertThat(row.getSheet().getRow(0).getCell(0).getStringCellValue()).isEqualTo("Größe");
            assertThat(row.getCell(0).getCellType()).isEqualTo(CellType.STRING);
            assertThat(row.getCell(0).getStringCellValue()).isEqualTo("=1+1");
            assertThat(row.getCell(1).getNumericCellValue()).isEqualTo(23.86);
            assertThat(row.getCell(2).getLocalDateTimeCellValue()).isEqualTo(LocalDateTime.of(2027, 1, 31, 0, 0));
            assertThat(row.getCell(3).getBooleanCellValue()).isTrue();
            assertThat(row.getCell(4).getStringCellValue()).isEqualTo("\u0007_x0041_ <&>");
            assertThat(row.getCell(5).getStringCellValue()).isEqualTo("12345678901234567");
        }
    }

    @Test
    void aStepThatReadsOnlyTheJobBeforeIsPointedOut() {
        JsonNode applied = apply("""
                {kind: Query, name: '${NAME}', sql: SELECT * FROM job.source, inputs: [{as: source, subscription: '${NAME}', dataset: t}], output: {file: result}}
                ---
                {kind: Subscription, name: '${NAME}', extract: [{file: t.csv, as: t}], steps: [{query: '${NAME}'}]}
                """);

        assertThat(applied.path("warnings").findValuesAsText("code")).containsExactly("READS_OWN_STREAM");
    }
}
