package dev.millrace.extract.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.millrace.extract.file.format.FileError;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Extraction;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest extends FileTest {
    private static final String CLEAN = "id,name\n007,Zoë\n2,Bo\n";

    private String readText(String content, String format) {
        save("in.csv", content);
        return read("file: in.csv, format: {%s}".formatted(format));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                CLEAN,
                "\uFEFF\"id\",name\r\n007,Zoë\r\n2,Bo",
                "id,name\r007,Zoë\r2,Bo\r",
                "id,name\r\r\n007,Zoë\r\r\n2,Bo\r\r\n",
                "id;name\n007;Zoë\n2;Bo\n",
                "id\tname\n007\tZoë\n2\tBo\n",
                "id|name\n007|Zoë\n2|Bo\n",
                "id, name\n007, \"Zoë\"\n2, Bo\n",
                "\"id\";\"name\"\n\"007\";\"Zoë\"\n\"2\";\"Bo\"\n",
                "sep=;\nid;name\n007;Zoë\n2;Bo\n",
                "\nid,name\n007,Zoë\n\n,\n  \n2,Bo\n\n",
                " id , name\u00a0\n007,Zoë\n2,Bo\n",
                "id,name,\n007,Zoë,\n2,Bo\n",
                "id,name,\n007,Zoë,\n2,Bo,\n",
                "id,name\n007,Zoë,\n2,Bo,\n",
                "id;name\r\n007;\"Zoë\";\r\n\r\n2;Bo;",
                "Monthly report\nid|name\n007|Zoë|\n2|Bo|\n",
                ",,\n,id,name\n,007,Zoë\n,2,Bo\n",
                "Monthly report\nid,name\n007,Zoë\n2,Bo\n",
                "Monthly report,\n,\nid,name\n007,Zoë\n2,Bo\n",
                "Staff, January 2027\n\nid;name\n007;Zoë\n2;Bo\n",
                "id,name\r\n007,Zoë\r\n2,Bo\r\n\u001a",
                "Exported:,2027-01-02\nSource:,CRM\n\nid,name\n007,Zoë\n2,Bo\n",
                "# Exported: 2027-01-02\n# Source: CRM\nid,name\n007,Zoë\n2,Bo\n"
            })
    void aFileAsPeopleSaveItReadsLikeACleanOne(String content) {
        assertThat(readText(content, "")).isEqualTo(CLEAN);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,b,c\n,\"\", x \n1.50,NULL,1e3\n",
                "a,b\n\"x,\"\"y\"\"\r\nz\",#\n",
                "id,tags\n1,a|b|c\n2,d|e|f\n",
                "note\nplain\nx;y\nlast\n",
                "a\na\n\"\"\n\"\\.\"\n",
                "a,b\n1, x\n2, y\n",
                "2026,2027\nlow,high\n",
                "only,header\n"
            })
    void aCleanFileComesThroughByteForByte(String content) {
        assertThat(readText(content, "")).isEqualTo(content);
    }

    @Test
    void decimalCommasAreNotTakenForTheDelimiter() {
        assertThat(readText("item;price\nTea, green;1,5\nRice, long;2,25\n", ""))
                .isEqualTo("item,price\n\"Tea, green\",\"1,5\"\n\"Rice, long\",\"2,25\"\n");
    }

    @Test
    void aQuotedValueIsNotSplitWhereTheSpaceAfterADelimiterIsMissing() {
        String unpadded = "2,\"Bo, Jr\", 9\n";

        assertThat(readText("id, name, n\n1, Al, 8\n" + unpadded, "")).isEqualTo("id,name,n\n1,Al,8\n2,\"Bo, Jr\",9\n");
        save("in.csv", "id, name, n\n1, \"Al\", 8\n" + unpadded);
        assertThat(refusal("file: in.csv")).hasMessageContainingAll("line 2", "format.delimiter");
        save("in.csv", "id, name, n\n" + "1, Al, 8\n".repeat(100) + unpadded);
        assertThat(refusal("file: in.csv")).hasMessageContainingAll("line 102", "format.delimiter");
    }

    @Test
    void aTitleMayHoldAComma() {
        assertThat(readText("Sales, by region\nid,net,gross\n1,2,3\n", "")).isEqualTo("id,net,gross\n1,2,3\n");
    }

    @ParameterizedTest
    @CsvSource({"1f8b0800, add .gz", "504b0304, .zip or .xlsx", "3c68746d6c3e0a780a, web page"})
    void anotherFormatUnderTheNameOfACsvFileIsNamed(String start, String advice) {
        save("in.csv", HexFormat.of().parseHex(start));

        assertThat(refusal("file: in.csv")).hasMessageContainingAll("in.csv: it is not CSV", advice);
    }

    @Test
    void aDataFramesIndexGetsAName() {
        assertThat(readText(",a,b\n0,x,y\n", "")).isEqualTo("column_1,a,b\n0,x,y\n");
    }

    @Test
    void skippedLinesAreCounted() {
        save("in.csv", "Monthly report\n\nid,name\n1,Ada\n,\n\n2,Bo\n");

        assertThat(run(job("file: in.csv")).notes()).containsExactly("Skipped 4 blank or title lines");
    }

    @Test
    void aRowOfTotalsIsRefusedUntilItIsSkippedOrCalledData() {
        save("in.csv", "item,price\nTea,2\nRice,3\nTotal,5\n");

        assertThat(refusal("file: in.csv"))
                .hasFieldOrPropertyWithValue("code", FileError.AMBIGUOUS_FILE)
                .hasMessageContainingAll("line 4", "format.skipLastRows");
        assertThat(readText("item,price\nTea,2\nRice,3\nTotal,5\n\n", "skipLastRows: 1"))
                .isEqualTo("item,price\nTea,2\nRice,3\n");
        assertThat(readText("item,price\nTea,2\nRice,3\nTotal,5\nEnd of report\n", "skipLastRows: 2"))
                .isEqualTo("item,price\nTea,2\nRice,3\n");
        assertThat(readText("name,country\nShell,UK\nTotal,FR\n", "")).isEqualTo("name,country\nShell,UK\nTotal,FR\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Total (2 rows),,30                     | 1
            2,Total,30                             | 1
            Total,30                               | 1
            Total,,30\\nGenerated by X,,           | 2
            Total,,30\\n\\nGenerated by X\\nRows:,2, | 3
            Subtotal,,30\\nGrand total:,,30        | 2
            """)
    void totalsAreRefusedWithTheNumberOfRowsToSkip(String ending, int rows) {
        String table = "id,name,amount\n" + "1,a,10\n".repeat(70);
        save("in.csv", table + ending.replace("\\n", "\n") + "\n");

        for (String extract : List.of("file: in.csv", "file: in.csv, types: {id: integer}")) {
            assertThat(refusal(extract)).hasMessageContainingAll("line 72", "skipLastRows to " + rows);
            assertThat(read(extract + ", format: {skipLastRows: %s}".formatted(rows)))
                    .isEqualTo(table);
        }
    }

    @Test
    void aTotalThatDataFollowsIsData() {
        String table = "name,stations\nTotal,30\nShell,20\nTotal Energies,5\n";

        assertThat(readText(table, "")).isEqualTo(table);
    }

    @Test
    void rowsOfUnitsAndTotalsThatAreKeptArePointedOut() {
        save("in.csv", "item,price\n,EUR\nTea,2\nRice,3\nTotal,5\n,\n\n");

        Extraction extraction = run(job("file: in.csv, format: {skipLastRows: 0}"));

        assertThat(extraction.dataset().rows()).isEqualTo(4);
        assertThat(String.join("\n", extraction.notes()))
                .contains("line 2 looks like a row of units", "line 5 looks like a row of totals");
    }

    @Test
    void optionsOverrideWhatIsFound() {
        assertThat(readText("\"x\" y\nz\n1~'a~b'\n", "skipRows: 2, header: false, delimiter: '~', quote: \"'\""))
                .isEqualTo("column_1,column_2\n1,a~b\n");
        assertThat(readText("size\tname\n\"5\tdisk\n", "quote: ''")).isEqualTo("size,name\n\"\"\"5\",disk\n");
        assertThat(readText("tags\na|b\nc|d\n", "delimiter: ','")).isEqualTo("tags\na|b\nc|d\n");
    }

    @Test
    void aByteOrderMarkOrTheOptionNamesTheEncoding() {
        save("marked.csv", CLEAN.getBytes(StandardCharsets.UTF_16));
        save("windows.csv", CLEAN.getBytes(Charset.forName("windows-1252")));

        assertThat(read("file: marked.csv")).isEqualTo(CLEAN);
        assertThat(read("file: windows.csv, format: {encoding: windows-1252}")).isEqualTo(CLEAN);
    }

    @Test
    void undecodableBytesAreFoundOnTheirOwnLine() {
        save("late.csv", ("a,b\n" + "1,x\n".repeat(200_000) + "2,Zoë\n3,y\n").getBytes(StandardCharsets.ISO_8859_1));
        save("unmarked.csv", CLEAN.getBytes(StandardCharsets.UTF_16LE));

        assertThat(refusal("file: late.csv")).hasMessageContainingAll("late.csv, line 200002:", "format.encoding");
        assertThat(refusal("file: unmarked.csv")).hasMessageContainingAll("line 1:", "format.encoding");
    }

    static Stream<Arguments> brokenFiles() {
        return Stream.of(
                arguments("a,b\n1,2\n3,4,5\n6,7,8\n", 3, FileError.RAGGED_ROW),
                arguments("a,b\n\"x\ny\",2\n\n3\n", 5, FileError.RAGGED_ROW),
                arguments("a,b\nx,y,z\nu,v,w\n", 2, FileError.RAGGED_ROW),
                arguments("amount\n1,5\n2,5\n", 2, FileError.RAGGED_ROW),
                arguments("a, b\r\n1, 2\r\n3, 4, 5\r\n", 3, FileError.RAGGED_ROW),
                arguments("name,city\nAda,Oslo\nSmith,Bo,\n", 3, FileError.RAGGED_ROW),
                arguments("a,b\n" + "1,2,\n".repeat(100) + "3,\n", 102, FileError.RAGGED_ROW),
                arguments("a,b\n" + "1,2,\n".repeat(100) + "3,4,5\n", 102, FileError.INVALID_HEADER),
                arguments("Our customers\nemail\na@example.org\n", 2, FileError.AMBIGUOUS_FILE),
                arguments("Our customers\n\nname\nAda\n", 3, FileError.AMBIGUOUS_FILE),
                arguments("id,ID,n\n1,2,3\n", 1, FileError.INVALID_HEADER),
                arguments("a,b\n1,2\na,b\n3,4\n", 3, FileError.INVALID_HEADER),
                arguments("Who,,Sums,\nid,name,net,gross\n1,Bo,2,3\n", 2, FileError.INVALID_HEADER),
                arguments("a,b\n1,\"open\n", 2, FileError.MALFORMED_RECORD),
                arguments("a,b\n1,2\n\"5\" disk,3\n", 3, FileError.MALFORMED_RECORD),
                arguments("a,b\n1,x\0\n", 2, FileError.INVALID_ENCODING),
                arguments("name\nSmith, John\nDoe, Jane\n", 2, FileError.AMBIGUOUS_FILE),
                arguments("tags\na|b\nc|d\n", 2, FileError.AMBIGUOUS_FILE),
                arguments("Sales, 2026\n\nitem,price\nTea,2\n", 3, FileError.AMBIGUOUS_FILE),
                arguments("Name, first;Sum\nBo;1,5\n", 1, FileError.AMBIGUOUS_FILE));
    }

    @ParameterizedTest
    @MethodSource("brokenFiles")
    void aBrokenOrAmbiguousFileSaysWhereAndWhatToDo(String content, int line, FileError error) {
        save("in.csv", content);

        Failure failure = refusal("file: in.csv");

        assertThat(failure.code()).isEqualTo(error);
        assertThat(failure).hasMessageStartingWith("in.csv, line %s: ", line).hasMessageContaining("; ");
    }

    @Test
    void anEmptyFileIsRefused() {
        save("in.csv", "");

        assertThat(refusal("file: in.csv").code()).isEqualTo(FileError.EMPTY_FILE);
        assertThat(refusal("file: in.csv, format: {skipRows: 3}").code()).isEqualTo(FileError.EMPTY_FILE);
    }

    @Test
    void limitsHoldExactly() {
        String longest = "a,b\n1," + "x".repeat(1_000_000) + "\n";
        String widest = IntStream.range(0, 1_500).mapToObj(index -> "c" + index).collect(Collectors.joining(";"));
        assertThat(readText(longest, "")).hasSameSizeAs(longest);
        assertThat(readText(widest, "")).endsWith(",c1499\n");

        for (String beyond : List.of(
                longest.replace("1,", "1,x"),
                widest + ";more",
                "a,b\n1,\"" + "x,y\n".repeat(1_000_000),
                "a,b\n" + "x,".repeat(5_000_000))) {
            save("in.csv", beyond);
            assertThat(refusal("file: in.csv").code()).isEqualTo(FileError.FILE_LIMIT_EXCEEDED);
        }
    }

    @Test
    void aPreviewStopsAtItsLimit() {
        save("a.csv", "n,x\n1,a\n2,b\n");
        save("b.csv", "n,x\n3,c\n4,d,ragged\n");

        assertThat(csv(run(job("file: '*.csv'").preview(3)))).isEqualTo("n,x\n1,a\n2,b\n3,c\n");
    }

    @Test
    void aCancelledJobStopsReading() throws Exception {
        save("in.csv", CLEAN);
        execution.cancel();

        assertThat(refusal("file: in.csv").code()).isEqualTo(CommonError.STOPPED);
    }
}
