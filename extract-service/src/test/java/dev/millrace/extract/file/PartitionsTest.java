package dev.millrace.extract.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.extract.file.format.FileError;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.stage.Extraction;
import dev.millrace.testing.Requests;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionsTest extends FileTest {
    @Test
    void foldersGiveColumnsAfterTheFilesOwn() throws SQLException {
        saveParquet("sales/year=2027/region=EU/part-00000.snappy.parquet", "SELECT 1 AS id");
        saveParquet("sales/year=2027/region=__HIVE_DEFAULT_PARTITION__/part-00000.snappy.parquet", "SELECT 2 AS id");

        Extraction extraction = run(job("file: 'sales/**', types: {year: integer}"));

        assertThat(csv(extraction)).isEqualTo("id,year,region\n1,2027,EU\n2,2027,\n");
        assertThat(extraction.dataset().columns())
                .extracting(Column::type)
                .containsExactly("integer", "integer", "text");
        assertThat(extraction.notes()).isEmpty();
        assertThat(csv(run(job("file: 'sales/year=2027/*/*'").preview(1)))).isEqualTo("id,year,region\n1,2027,EU\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            k=03%3A04%2F5%3D6 | 03:04/5=6
            k=S%C3%A3o Paulo  | São Paulo
            k=a+b 5%          | a+b 5%
            k=007             | 007
            k=a%2Cb           | "a,b"
            k=                | ""
            """)
    void aFoldersValueIsUnescaped(String name, String expected) {
        save(name + "/in.csv", "id\n1\n");

        assertThat(read("file: '**'")).isEqualTo("id,k\n1," + expected + "\n");
    }

    @Test
    void manySmallFilesKeepTheirOwnFolders() {
        IntStream.range(0, 9).forEach(day -> save("day=%s/in.csv".formatted(day), "id\n%s\n".formatted(day)));

        assertThat(read("file: '**'").lines().skip(1)).hasSize(9).allMatch(row -> row.matches("(\\d),\\1"));
    }

    @Test
    void aFilesOwnColumnWinsOverItsFolders() {
        save("day=2027-01-02/a.csv", "id,Day\n1,2027-01-02 03:04\n");
        save("day=2027-01-03/b.csv", "id\n2\n");

        Extraction extraction = run(job("file: '**'"));

        assertThat(csv(extraction)).isEqualTo("id,Day\n1,2027-01-02 03:04\n2,2027-01-03\n");
        assertThat(extraction.notes()).singleElement().asString().contains("a.csv has a column 'day' of its own");
    }

    @Test
    void foldersCountAroundAndInsideAZip() throws IOException {
        save(
                "year=2027/in.zip",
                ArchiveTest.zip(Map.of("region=EU/a.csv", "id\n1\n", "region=US/part-00000.csv", "", "_SUCCESS", "")));
        save("region=US/in.zip", ArchiveTest.zip(Map.of("region=EU/a.csv", "id\n1\n")));

        assertThat(read("file: year=2027/in.zip")).isEqualTo("id,year,region\n1,2027,EU\n");
        assertThat(refusal("file: region=US/in.zip"))
                .hasMessageContaining("two of its folders give the column 'region'");
    }

    @Test
    void aFolderNamedByAnEncryptedParameterGivesNoColumn() {
        save("key=s3cret-value/region=EU/in.csv", "id\n1\n");
        Requests job = Requests.of("""
                kind: Subscription
                name: load
                parameters: [{name: key, type: encrypted, value: s3cret-value}]
                extract: [{as: input, file: 'key={{key}}/**'}]
                """);

        assertThat(csv(run(job))).isEqualTo("id,region\n1,EU\n");
    }

    @Test
    void aFolderDoesNotMakeStrangersOneTable() {
        save("day=1/a.csv", "id\n1\n");
        save("day=1/b.csv", "name\nBo\n");

        assertThat(refusal("file: '**'").code()).isEqualTo(FileError.COLUMNS_DIFFER);
    }

    @Test
    void whatAWriterLeavesBesideItsPartsIsPassedOver() throws IOException {
        save("out/part-00000-1f.c000.csv", "id\n1\n");
        save("out/part-00001-1f.c000.csv", "");
        save("out/part-00002-1f.c000.csv.gz", ArchiveTest.gzip(""));
        save("out/000003_0", "");
        save("out/_mine.csv", "id\n2\n");
        for (String name : List.of(
                "_temporary/0/task/part-00000.csv",
                "_SUCCESS",
                "_committed_12",
                "_started_12",
                "_metadata",
                "_common_metadata",
                ".part-00000.csv.crc",
                "part-00000.csv.crc",
                "_spark_metadata/0",
                "a_$folder$",
                "b.csv._COPYING_")) {
            save("out/" + name, "id\n9\n");
        }

        assertThat(read("file: 'out/**'")).isEqualTo("id\n2\n1\n");
        assertThat(refusal("file: out/000003_0").code()).isEqualTo(FileError.EMPTY_FILE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"000000_0", "part-0.c000", "in.parquet.gzip", "in.gz.parquet", "in.parquet.zst", "in.parq"})
    void parquetIsKnownUnderTheNamesThatWritersGiveIt(String name) throws SQLException {
        saveParquet(name, "SELECT 1 AS id");

        assertThat(read("file: " + name)).isEqualTo("id\n1\n");
    }

    @Test
    void hivesTextIsNotTakenForOneColumnWithAHeader() {
        save("000000_0", "1\u0001Ada\n2\u0001Bo\n");

        assertThat(refusal("file: 000000_0")).hasMessageContaining("format.delimiter to \"\\u0001\"");
        assertThat(read("file: 000000_0, format: {delimiter: \"\\u0001\", header: false}"))
                .isEqualTo("column_1,column_2\n1,Ada\n2,Bo\n");
    }
}
