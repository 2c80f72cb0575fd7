package dev.millrace.extract.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.dataset.Column;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which of a file's columns are known to hold numbers, though they have no type. */
class NumeralsTest extends FileTest {
    private List<String> numbersIn(String extract) {
        return run(job(extract)).dataset().columns().stream()
                .filter(Column::holdsUntypedNumbers)
                .map(Column::name)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", format: {skipLastRows: 2}"})
    void codesAndWordsAreNoNumbers(String options) {
        save("in.csv", "n,zip,mixed,blank\n99.23,01234,x,\n-5,10115,1,\n" + ",10115,2,\n".repeat(100));

        assertThat(numbersIn("file: in.csv" + options)).containsExactly("n");
    }

    @Test
    void jsonIsJudgedToo() {
        save("in.jsonl", "{\"n\": 99.23, \"s\": \"a\"}\n{\"n\": 1007.64, \"late\": 1}\n");

        assertThat(numbersIn("file: in.jsonl")).containsExactly("n", "late");
    }

    @Test
    void aTypeSettlesIt() {
        save("in.csv", "a,b,c\n1,2,3\n");

        assertThat(numbersIn("file: in.csv, types: {a: text, b: integer}")).containsExactly("c");
    }

    @Test
    void everyFileWithAValueHasASay() {
        save("in/1.csv", "a,b,c,d\n1,,1,x\n");
        save("in/2.csv", "a,b,c,d\n,2,x,2\n");

        assertThat(numbersIn("file: in/*.csv")).containsExactly("a", "b");
    }

    @Test
    void foldersAreJudgedToo() throws SQLException {
        saveParquet("in/month=5/day=01/a.parquet", "SELECT '1' AS code");
        saveParquet("in/month=10/day=12/a.parquet", "SELECT '2' AS code");

        assertThat(numbersIn("file: 'in/**'")).containsExactly("month");
    }
}
