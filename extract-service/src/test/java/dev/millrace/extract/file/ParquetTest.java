package dev.millrace.extract.file;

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

    /** DuckDB can't write these two types, so pyarrow wrote the files: a decimal256(50, 2) and a timestamp[ns, UTC]. */
    @Test
    void whatCannotBeReadExactlyIsRefusedOrPointedOut() throws IOException {
        for (String file : List.of("wide-decimal.parquet", "nanosecond-instant.parquet")) {
            save(file, IOUtils.resourceToByteArray("/parquet/" + file));
        }

        assertThat(refusal("file: wide-decimal.parquet"))
                .hasMessageStartingWith("wide-decimal.parquet: column 'amount' is a decimal of more than 38 digits");
        assertThat(run(job("file: nanosecond-instant.parquet")).notes())
                .containsExactly(
                        "nanosecond-instant.parquet: column 'at' holds instants in nanoseconds, which are read to the microsecond");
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
    void aColumnWhoseTypeDiffersBetweenFilesIsText() throws SQLException {
        saveParquet("a.parquet", "SELECT 1 AS id, 1 AS code");
        saveParquet("b.parquet", "SELECT 2 AS id, 'x' AS code");

        assertThat(run(job("file: '*.parquet'")).dataset().columns())
                .containsExactly(new Column("id", "integer"), Column.text("code"));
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
