package dev.millrace.extract.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.extract.file.format.FileError;
import dev.millrace.model.dataset.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Workbooks made from XML, since no one program writes all of these forms. */
class XlsxCellsTest extends FileTest {
    private static final String LINK =
            "<Relationship Id='%s' Type='http://purl.oclc.org/ooxml/officeDocument/relationships/%1$s' Target='%s'/>";

    private String settings = "";
    private String code = "General";
    private int formatId = 164;

    /** The rows follow the header {@code v}. Style 1 has the format under test. */
    private void saveRows(String rows) throws IOException {
        save(
                "in.xlsx",
                ArchiveTest.zip(Map.of(
                        "_rels/.rels",
                                "<Relationships>%s</Relationships>"
                                        .formatted(LINK.formatted("officeDocument", "/xl/book.xml")),
                        "xl/_rels/book.xml.rels",
                                "<Relationships>%s</Relationships>"
                                        .formatted(LINK.formatted("worksheet", "/xl/data.xml")
                                                + LINK.formatted("chartsheet", "chart.xml")
                                                + LINK.formatted("styles", "Styles.xml")
                                                + LINK.formatted("sharedStrings", "../xl/texts.xml")),
                        "xl/book.xml",
                                "<workbook xmlns:r='r'>%s<sheets><sheet name='Chart' r:id='chartsheet'/><sheet name='Data' r:id='worksheet'/></sheets></workbook>"
                                        .formatted(settings),
                        "xl/styles.xml", """
                        <styleSheet><numFmts><numFmt numFmtId='164' formatCode='%s'/></numFmts>
                        <cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs><xf/><xf numFmtId='%s'/></cellXfs>
                        <dxfs><dxf><numFmt numFmtId='164' formatCode='yyyy'/></dxf></dxfs></styleSheet>""".formatted(code.replace("<", "&lt;"), formatId),
                        "xl/texts.xml", """
                        <sst><si><t>v</t></si><si><t>東京</t><rPh><t>トウキョウ</t></rPh></si>
                        <si> <r><rPr><b/></rPr><t>A </t></r> <r><t>b</t></r> </si><si/></sst>""",
                        "xl/data.xml",
                                "<x:worksheet xmlns:x='x'><x:sheetData><row><c t='s'><v>0</v></c></row>%s</x:sheetData></x:worksheet>"
                                        .formatted(rows))));
    }

    private String cell(String xml) throws IOException {
        saveRows("<row>" + xml + "</row>");
        return read("file: in.xlsx").substring("v\n".length()).replaceFirst("\n$", "");
    }

    private String number(String stored) throws IOException {
        return cell("<c s='1'><v>%s</v></c>".formatted(stored));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <c t='inlineStr'> <is> <r> <t>A</t> </r> <r> <t>da</t> </r> </is> </c> | Ada
            <c t='inlineStr'><is><t>東京</t><rPh><t>トウキョウ</t></rPh></is></c>    | 東京
            <c t='inlineStr'><is><t>a&amp;<![CDATA[<b>]]></t></is></c>             | a&<b>
            <c t='inlineStr'><is><t>a_x0009_b_x005F_x000D_</t></is></c>            | a\tb_x000D_
            <c t='inlineStr'><v>007</v></c>                                        | 007
            <c t='s'><v> 1 </v></c>                                                | 東京
            <c t='s'><v>2</v></c>                                                  | A b
            <c t='s'><v>3</v></c>                                                  | ""
            <c t='str'><f>A1</f><v>007</v></c>                                     | 007
            <c t='str'><v>1.50</v></c>                                             | 1.50
            <c t='str'><f>""</f><v></v></c>                                        | ``
            <c t='b'><v>0</v></c>                                                  | false
            <c t='b'><f>1=1</f><v>true</v></c>                                     | true
            <c t='e'><f>1/0</f><v>#DIV/0!</v></c>                                  | #DIV/0!
            <c><f t='shared' si='0'/><v>0</v></c>                                  | 0
            <c t='n' s='7'><v>1E-3</v></c>                                         | 0.001
            <c t='n'><v/></c>                                                      | ``
            """)
    void eachKindOfCellGivesItsValue(String xml, String expected) throws IOException {
        assertThat(cell(xml)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2027-01-02T00:00:00Z    | d-mmm-yy    | 2027-01-02
            2027-01-02              | General     | 2027-01-02
            2027-01-02T03:04:05.500 | d-mmm-yy    | 2027-01-02 03:04:05.5
            2027-01-02T00:00:00     | d/m/yy h:mm | 2027-01-02 00:00:00
            03:04:05.000            | h:mm        | 03:04:05
            1899-12-30T03:04:05     | h:mm        | 03:04:05
            PT36H30M                | [h]:mm      | 36:30:00
            """)
    void aDateThatIsStoredAsTextReadsLikeAnyOther(String stored, String format, String expected) throws IOException {
        code = format;

        assertThat(cell("<c t='d' s='1'><v>%s</v></c>".formatted(stored))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            4201234    | 00000\\-0000                  | 00420-1234
            12345678   | 000-00-0000                   | 012-34-5678
            1234567890 | 000\\.000\\.000\\-00          | 012.345.678-90
            612345678  | 0#" "##" "##" "##" "##        | 06 12 34 56 78
            612345678  | \\0#########                  | 0612345678
            42         | "ID;"0000                     | ID;0042
            42.0       | [$-409][Blue]00000_);@        | 00042
            1234567    | 00\\-00                       | 12345-67
            420        | [<=99999]00000;00000\\-0000   | 00420
            4201234    | [<=99999]00000;00000\\-0000   | 00420-1234
            4.5        | 00000                         | 4.5
            -42        | 00000                         | -42
            5          | 00.00                         | 5
            5          | 00%                           | 5
            1234       | #\\ ##0\\ "kr"                | 1234
            1234       | 0 days                        | 1234
            46389      | [$-411]ggge"年"m"月"          | 2027-01-02
            46389      | [$-F800]dddd\\,\\ mmmm\\ yyyy | 2027-01-02
            46389      | aaa                           | 2027-01-02
            46389      | ว/ด/ปปปป                      | 2027-01-02
            59         | yyyy-mm-dd                    | 1900-02-28
            61         | yyyy-mm-dd                    | 1900-03-01
            -1         | yyyy-mm-dd                    | 1899-12-29
            46389.75   | h:mm                          | 2027-01-02 18:00:00
            1.5        | h:mm                          | 36:00:00
            0.0000174  | mm:ss.000                     | 00:00:01.503
            -0.0625    | [h]:mm;-[h]:mm                | -01:30:00
            400        | [ss].00                       | 9600:00:00
            """)
    void aFormatTellsCodesDatesAndDurationsFromAmounts(String stored, String format, String expected)
            throws IOException {
        code = format;

        assertThat(number(stored)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            14 15 16 17 27 28 29 30 31 34 35 36 50 51 52 53 54 55 56 57 58 71 72 73 74 81 | 46389 | 2027-01-02
            18 19 20 21 32 33 34 35 45 47 52 53 55 56 75 76 78 80                         | 0.75  | 18:00:00
            22 77                                                                         | 46389 | 2027-01-02 00:00:00
            46 79                                                                         | 1.5   | 36:00:00
            0 1 2 3 4 9 10 11 12 13 37 38 39 40 44 48 49 59 60 61 62 67 68 69 70          | 46389 | 46389
            """)
    void everyBuiltInFormatIsKnownByItsNumber(String ids, String stored, String expected) throws IOException {
        for (String id : ids.split(" ", -1)) {
            formatId = Integer.parseInt(id);

            assertThat(number(stored)).as("format %s", id).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "true"})
    void daysMayCountFrom1904(String flag) throws IOException {
        settings = "<workbookPr date1904='%s'/>".formatted(flag);
        formatId = 14;

        assertThat(number("44927")).isEqualTo("2027-01-02");
        assertThat(number("0")).isEqualTo("1904-01-01");
    }

    @Test
    void aCellOrARowWithNoAddressFollowsTheOneBefore() throws IOException {
        saveRows("<row r='5'><c r='B5'><v>1</v></c><c/><c><v>2</v></c></row><row><c><v>3</v></c></row>");

        assertThat(read("file: in.xlsx, format: {skipRows: 4, header: false}"))
                .isEqualTo("column_1,column_2,column_3,column_4\n,1,,2\n3,,,\n");
    }

    @Test
    void aFormulasStandInIsNotTakenForItsResult() throws IOException {
        settings = "<calcPr fullCalcOnLoad='1'/>";
        String zero = "<row><c r='A2'><f>1+1</f><v>0</v></c></row>";

        for (String rows : List.of(zero, zero.replace("<v>0</v>", "<v/>"))) {
            saveRows(rows);
            assertThat(refusal("file: in.xlsx")).hasMessageContaining("row 2: the formula in A2 was never calculated");
        }
        saveRows(zero + "<row><c><f>1+1</f><v>2</v></c></row>");
        assertThat(read("file: in.xlsx")).isEqualTo("v\n0\n2\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SUM(A2:A3)", "ROUND(SUM($A$2:$A$3),2)", "SUBTOTAL(109,Sales[v])"})
    void aLastRowThatAddsUpItsColumnIsTotals(String formula) throws IOException {
        String rows = "<row><c><v>10</v></c></row><row><c><v>20</v></c></row><row><c><f>%s</f><v>30</v></c></row>";
        saveRows(rows.formatted(formula));

        assertThat(refusal("file: in.xlsx")).hasMessageContainingAll("row 4", "skipLastRows to 1");
        assertThat(read("file: in.xlsx, format: {skipLastRows: 1}")).isEqualTo("v\n10\n20\n");
        saveRows(rows.formatted("SUM(B$2:B4)+SUM(A3:C3)"));
        assertThat(read("file: in.xlsx")).isEqualTo("v\n10\n20\n30\n");
    }

    @Test
    void numericCellsAreKnownForNumbers() throws IOException {
        saveRows("<row><c><v>99.23</v></c></row><row><c><v>1007.64</v></c></row>");

        assertThat(run(job("file: in.xlsx")).dataset().columns())
                .containsExactly(Column.text("v").lookingNumeric(true));
    }

    @Test
    void onlyTextCellsHaveANotation() throws IOException {
        saveRows("<row><c><v>1.234</v></c></row><row><c t='str'><v>1.234</v></c></row>");

        assertThat(read("file: in.xlsx, types: {v: numeric}, format: {decimal: ','}"))
                .isEqualTo("v\n1.234\n1234\n");
        assertThat(refusal("file: in.xlsx, types: {v: date}"))
                .hasMessageStartingWith("in.xlsx, sheet 'Data', row 2: column 'v'");
    }

    @Test
    void anAlteredOrBrokenSheetIsRefused() throws IOException {
        saveRows("<row><c><v>12345</v></c></row>".repeat(5_000));
        save(
                "altered.xlsx",
                Files.readString(fileAt("in.xlsx"), ISO_8859_1)
                        .replaceFirst("12345", "54321")
                        .getBytes(ISO_8859_1));
        saveRows("<row><c t='s'><v>9</v></c></row>");

        assertThat(refusal("file: altered.xlsx").code()).isEqualTo(FileError.DAMAGED_FILE);
        assertThat(refusal("file: in.xlsx").code()).isEqualTo(FileError.DAMAGED_FILE);
    }
}
