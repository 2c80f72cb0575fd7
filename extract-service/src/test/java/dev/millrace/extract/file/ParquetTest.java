package dev.millrace.extract.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.extract.file.format.FileError;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Extraction;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetTest extends FileTest {
    @Test
    void typesAndEveryDigitAreKept() throws SQLException {
        saveParquet("2027/in [1].parquet", """
                SELECT 18446744073709551615::UBIGINT AS big, 0.100000000000000000000001::DECIMAL(30, 25) AS "Exact ""x\"\"\", true AS ok,
                  TIMESTAMPTZ '2027-01-02 05:04:05.678+02' AS "at", '' AS empty, NULL::INTEGER AS nothing, '\\xAA'::BLOB AS bytes, {'a': [1]} AS nested""");

        Extraction extraction = run(job("file: '**.parquet'"));

        assertThat(csv(extraction)).isEqualTo("""
                big,"Exact ""x\"\"\",ok,at,empty,nothing,bytes,nested
                18446744073709551615,0.1000000000000000000000010,true,2027-01-02 03:04:05.678+00,"",,\\xaa,"{""a"":[1]}"
                """);
        assertThat(extraction.dataset().columns())
                .extracting(Column::type)
                .containsExactly(
                        "numeric",
                        "numeric(30,25)",
                        "boolean",
                        "timestamp with time zone",
                        "text",
                        "integer",
                        "bytea",
                        "json");
    }

    @Test
    void aColumnWithNanosecondsIsTextSoThatNoLoadRoundsIt() throws SQLException {
        saveParquet(
                "in.parquet",
                "SELECT '2027-01-02 03:04:05.123456789'::TIMESTAMP_NS AS fine, '2027-01-02 03:04:05.123456'::TIMESTAMP_NS AS usual");

        Extraction extraction = run(job("file: in.parquet"));

        assertThat(csv(extraction)).isEqualTo("fine,usual\n2027-01-02 03:04:05.123456789,2027-01-02 03:04:05.123456\n");
        assertThat(extraction.dataset().columns())
                .extracting(Column::type)
                .containsExactly("text", "timestamp without time zone");
    }

    /** The files that DuckDB can't write are pyarrow's; {@code write.py} beside them makes them. */
    private String sample(String name) throws IOException {
        save(name + ".parquet", IOUtils.resourceToByteArray("/parquet/" + name + ".parquet"));
        return "file: " + name + ".parquet";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            instants  | text;timestamp with time zone;text | 2027-01-02 03:04:05.123456789+00,2027-01-02 03:04:05.123456+00,"{""2027-01-02 03:04:05.123456789""}";1969-12-31 23:59:59.999999999+00,,
            int96     | json;text;timestamp without time zone | "{""at"":""1970-01-01 00:00:00.000001""}",2027-01-02 03:04:05.123456789,9999-12-31 00:00:00;,,0001-01-01 00:00:00
            durations | interval;interval;interval;text    | 36:00:01,-00:00:01.5,00:00:00.000001,00:00:00.000000001;,00:00:00,,
            numbers   | smallint;integer;bigint;real       | 255,65535,4294967295,0.099975586
            """)
    void noValueIsCutOrLosesItsUnit(String name, String types, String rows) throws IOException {
        Extraction extraction = run(job(sample(name)));

        assertThat(csv(extraction).lines().skip(1)).containsExactly(rows.split(";", -1));
        assertThat(extraction.dataset().columns()).extracting(Column::type).containsExactly(types.split(";", -1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            wide-decimal | UNSUPPORTED_FILE | column 'amount' is a decimal of more than 38 digits
            nested-int96 | UNSUPPORTED_FILE | column 'visits' has times with nanoseconds within
            split-bytes  | UNSUPPORTED_FILE | it uses a part of Parquet that can't be read here (BYTE_STREAM_SPLIT
            twins        | INVALID_HEADER   | 'ID' repeats the name 'id'
            nested-twins | INVALID_HEADER   | 'A' repeats the name 'a'
            unnamed      | INVALID_HEADER   | column 2 has no name
            """)
    void whatCannotBeReadExactlyIsRefused(String name, FileError code, String cause) throws IOException {
        Failure failure = refusal(sample(name));

        assertThat(failure.code()).isEqualTo(code);
        assertThat(failure).hasMessageStartingWith(name + ".parquet: " + cause);
    }

    @Test
    void aPageIsHeldToItsChecksum() throws IOException {
        assertThat(read(sample("checksums"))).isEqualTo("word\nhello\n");
        save(
                "altered.parquet",
                Files.readString(fileAt("checksums.parquet"), ISO_8859_1)
                        .replace("hello", "jello")
                        .getBytes(ISO_8859_1));

        assertThat(refusal("file: altered.parquet")).hasMessageContaining("does not match its checksum");
    }

    @Test
    void filesWithNoRowsNoColumnsOrNoTypeStackWithOthers() throws IOException, SQLException {
        saveParquet("a.parquet", "SELECT DATE '2027-01-02' AS day");
        saveParquet("b.parquet", "SELECT DATE '2027-01-02' AS day LIMIT 0");
        sample("no-columns");

        assertThat(run(job(sample("no-type"))).dataset().columns()).containsExactly(Column.text("day"));
        assertThat(read("file: b.parquet")).isEqualTo("day\n");
        Extraction all = run(job("file: '*.parquet'"));
        assertThat(csv(all)).isEqualTo("day\n2027-01-02\n\n");
        assertThat(all.dataset().columns()).containsExactly(new Column("day", "date"));
    }

    @Test
    void aVariantIsJsonAndAColumnMayBeNamedLikeOneOfDuckDbs() throws SQLException {
        saveParquet(
                "in.parquet",
                "SELECT * FROM (VALUES ({'a': 'x'}::VARIANT, 'p'), (NULL, 'q')) AS t(v, file_row_number)");
        saveParquet("nul.parquet", "SELECT 'x' || chr(0) AS file_row_number");

        assertThat(read("file: in.parquet")).isEqualTo("v,file_row_number\n\"{\"\"a\"\":\"\"x\"\"}\",p\n,q\n");
        assertThat(refusal("file: nul.parquet")).hasMessageStartingWith("nul.parquet, row 1: ");
    }

    @Test
    void rowsKeepTheirOrderAcrossRowGroups() throws SQLException {
        saveParquet("in.parquet", "SELECT range AS n FROM range(300000)");

        assertThat(read("file: in.parquet")
                        .equals(IntStream.range(0, 300_000)
                                .mapToObj(n -> n + "\n")
                                .collect(Collectors.joining("", "n\n", ""))))
                .isTrue();
        assertThat(csv(run(job("file: in.parquet").preview(2)))).isEqualTo("n\n0\n1\n");
    }

    @Test
    void aColumnWhoseTypeDiffersBetweenFilesIsTextUnlessAllAreNumbers() throws SQLException {
        saveParquet("a.parquet", "SELECT 1 AS id, 1 AS code, 1 AS qty, 1::REAL AS rate");
        saveParquet("b.parquet", "SELECT 2::BIGINT AS id, 'x' AS code, 2.5 AS qty, 1::DOUBLE AS rate");

        assertThat(run(job("file: '*.parquet'")).dataset().columns())
                .extracting(Column::type)
                .containsExactly("bigint", "text", "numeric", "double precision");
    }

    @Test
    void aCellThatNoDatasetMayHoldIsNamedByItsRow() throws SQLException {
        saveParquet("long.parquet", "SELECT repeat('x', 999999 + range) AS text FROM range(3)");
        saveParquet("nul.parquet", "SELECT 'x' || chr(0) AS text");

        assertThat(refusal("file: long.parquet")).hasMessageStartingWith("long.parquet, row 3: a cell may hold");
        assertThat(refusal("file: nul.parquet")).hasMessageStartingWith("nul.parquet, row 1: ");
    }

    @Test
    void aDamagedFileIsNeverReadInPart() throws SQLException, IOException {
        saveParquet("in.parquet", "SELECT md5(range::VARCHAR) AS text FROM range(400000)");
        byte[] content = Files.readAllBytes(fileAt("in.parquet"));
        save("cut.parquet", Arrays.copyOf(content, content.length / 2));
        Arrays.fill(content, content.length * 6 / 10, content.length * 99 / 100, (byte) 0);
        save("in.parquet", content);

        for (String file : List.of("cut.parquet", "in.parquet")) {
            Failure failure = refusal("file: " + file);
            assertThat(failure.code()).isEqualTo(FileError.DAMAGED_FILE);
            assertThat(failure).hasMessageStartingWith(file).hasMessageNotContaining(folder.toString());
        }
    }
}
