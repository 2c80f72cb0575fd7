package dev.millrace.extract.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.extract.file.format.FileError;
import dev.millrace.model.stage.Extraction;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XlsxTest extends FileTest {
    private void saveWorkbook(Consumer<Workbook> content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(bytes, "test", null)) {
            content.accept(workbook);
        }
        save("in.xlsx", bytes.toByteArray());
    }

    /** Each line is a row, with its cells between bars. */
    private static Worksheet sheet(Workbook workbook, String name, String... lines) {
        Worksheet sheet = workbook.newWorksheet(name);
        for (int row = 0; row < lines.length; row++) {
            String[] cells = lines[row].split("\\|");
            for (int column = 0; column < cells.length; column++) {
                sheet.value(row, column, cells[column].isEmpty() ? null : cells[column]);
            }
        }
        return sheet;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.1000000000000001  | General             | 1.1
            0.30000000000000004 | General             | 0.30000000000000004
            1.2345678E+12       | 0.00E+00            | 1234567800000
            0.125               | 0%                  | 0.125
            1234.5              | #,##0 "days"        | 1234.5
            -3                  | [Red]0.0            | -3
            123                 | 00000               | 00123
            46389               | d-mmm-yy            | 2027-01-02
            46389.5             | dd.mm.yyyy          | 2027-01-02 12:00:00
            46389               | yyyy-mm-dd hh:mm    | 2027-01-02 00:00:00
            0.75                | h:mm AM/PM          | 18:00:00
            1.5                 | [h]:mm              | 36:00:00
            """)
    void aNumberReadsAsItIsStoredAndADateAsIso(BigDecimal stored, String format, String expected) throws IOException {
        saveWorkbook(workbook -> {
            Worksheet sheet = sheet(workbook, "Data", "value");
            sheet.value(1, 0, stored);
            sheet.style(1, 0).format(format.replace("\"", "&quot;")).set();
        });

        assertThat(read("file: in.xlsx")).isEqualTo("value\n" + expected + "\n");
    }

    @Test
    void theTableIsFoundAmongNotesTitlesAndMargins() throws IOException {
        saveWorkbook(workbook -> {
            sheet(workbook, "Read me", "Exported on Monday", "Ask Sales for more");
            sheet(workbook, "Empty");
            sheet(workbook, "Data", "|Monthly report", "", "|id|name|ok", "|007|a_x000D_b", "", "|2")
                    .value(5, 3, true);
        });

        Extraction extraction = run(job("file: in.xlsx"));

        assertThat(csv(extraction)).isEqualTo("id,name,ok\n007,\"a\rb\",\n2,,true\n");
        assertThat(extraction.notes())
                .containsExactly(
                        "in.xlsx, sheet 'Read me' holds only remarks, and was not read",
                        "Skipped 3 blank or title lines");
    }

    @Test
    void rowsNeedNotBeNumbered() throws IOException {
        saveWorkbook(workbook -> sheet(workbook, "Data", "a|b", "1|2"));
        try (FileSystem parts = FileSystems.newFileSystem(fileAt("in.xlsx"))) {
            Path sheet = parts.getPath("xl/worksheets/sheet1.xml");
            Files.writeString(sheet, Files.readString(sheet).replaceAll(" r=\"\\w+\"", ""));
        }

        assertThat(read("file: in.xlsx")).isEqualTo("a,b\n1,2\n");
    }

    @Test
    void ofTwoTablesOneMustBeNamed() throws IOException {
        saveWorkbook(workbook -> {
            sheet(workbook, "2026", "a|b", "1|2");
            sheet(workbook, "2027", "a|b", "3|4");
        });

        assertThat(refusal("file: in.xlsx")).hasMessageContainingAll("format.sheet", "[2026, 2027]");
        assertThat(refusal("file: in.xlsx, format: {sheet: '2028'}")).hasMessageContaining("[2026, 2027]");
        assertThat(read("file: in.xlsx, format: {sheet: '2027'}")).isEqualTo("a,b\n3,4\n");
    }

    @Test
    void aSheetOfOneColumnIsATableToo() throws IOException {
        saveWorkbook(workbook -> {
            sheet(workbook, "Cover", "Made by|Sales", "On|Monday");
            sheet(workbook, "List", "email", "a@example.org");
        });

        assertThat(refusal("file: in.xlsx")).hasMessageContainingAll("format.sheet", "[Cover, List]");
        assertThat(read("file: in.xlsx, format: {sheet: List}")).isEqualTo("email\na@example.org\n");
    }

    @Test
    void aValueWithoutAColumnOrAFormulaWithoutAValueIsNamed() throws IOException {
        saveWorkbook(workbook -> sheet(workbook, "Data", "a|b", "1|2", "3|4|5"));
        assertThat(refusal("file: in.xlsx")).hasMessageStartingWith("in.xlsx, sheet 'Data', row 3: column 3");

        saveWorkbook(workbook -> sheet(workbook, "Data", "a|b", "1").formula(1, 1, "A2*2"));
        assertThat(refusal("file: in.xlsx")).hasMessageContaining("formula in B2");
    }

    @Test
    void moreDistinctTextThanTheHeapCanHoldIsRefused() throws IOException {
        String padding = "x".repeat(32_000);
        saveWorkbook(workbook -> sheet(
                workbook,
                "Data",
                IntStream.range(0, 2_100).mapToObj(row -> row + padding).toArray(String[]::new)));

        assertThat(refusal("file: in.xlsx")).hasMessageContainingAll("64 MB", "save the sheet as CSV");
    }

    @Test
    void whatIsNoWorkbookIsRefused() {
        save("in.xlsx", "a,b\n1,2\n");
        save("old.xls", "a,b\n1,2\n");

        assertThat(refusal("file: in.xlsx").code()).isEqualTo(FileError.DAMAGED_FILE);
        assertThat(refusal("file: old.xls").code()).isEqualTo(FileError.UNSUPPORTED_FILE);
        assertThat(read("file: old.xls, format: {type: csv}")).isEqualTo("a,b\n1,2\n");
    }
}
