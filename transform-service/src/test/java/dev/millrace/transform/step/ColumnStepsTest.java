package dev.millrace.transform.step;

import static dev.millrace.transform.step.Steps.failure;
import static dev.millrace.transform.step.Steps.result;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.transform.TransformFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnStepsTest {
    @Test
    void mapHeadersRenamesByIndexOrNameAndCanSwap() {
        assertThat(result("ID,b,c\n1,,\"\"\n", "mapHeaders: {columns: [id, 1], to: [b, 'In {{year}}']}"))
                .isEqualTo("b,In 2027,c\n1,,\"\"\n");
    }

    @Test
    void selectColumnsOrdersOrDrops() {
        assertThat(result("a,b,c\n1,2,3\n", "selectColumns: {columns: [c, 0]}")).isEqualTo("c,a\n3,1\n");
        assertThat(result("a,b,c\n1,2,3\n", "selectColumns: {except: [b]}")).isEqualTo("a,c\n1,3\n");
    }

    @Test
    void insertColumnAddsAValueOrNull() {
        assertThat(result(
                        "a\n1\n",
                        "insertColumn: {name: who, value: '{{odd}} 007', at: 0}",
                        "insertColumn: {name: none}"))
                .isEqualTo("who,a,none\nO'Neil.* 007,1,\n");
    }

    @Test
    void rowNumbersCountTheRowsAsTheyAreThen() {
        assertThat(result(
                        "a\nx\ny\nz\n",
                        "rowNumbers:",
                        "filter: {action: remove, any: [{column: a, equals: x}]}",
                        "rowNumbers: {name: n, start: 0, at: 0}"))
                .isEqualTo("n,a,row_number\n0,y,2\n1,z,3\n");
    }

    @Test
    void splitColumnLeavesTheRestInTheLastPart() {
        assertThat(result(
                        "code,z\na-b-c,1\na,2\n,3\n-,4\n",
                        "splitColumn: {column: code, separator: '-', into: [code, rest]}"))
                .isEqualTo("code,rest,z\na,b-c,1\na,,2\n,,3\n\"\",\"\",4\n");
        assertThat(result("a\nx.*y\n", "splitColumn: {column: a, separator: '.*', into: [b, c], keep: true}"))
                .isEqualTo("a,b,c\nx.*y,x,y\n");
    }

    @Test
    void joinColumnsKeepsThePlaceOfANullPart() {
        String input = "a,z,b\nx,1,y\n,2,y\n,3,\n";
        assertThat(result(input, "joinColumns: {columns: [b, a], separator: '-', into: a}"))
                .isEqualTo("z,a\n1,y-x\n2,y-\n3,\n");
        assertThat(result("a,b\nx,y\n", "joinColumns: {columns: [a, b], into: c, keep: true}"))
                .isEqualTo("a,b,c\nx,y,xy\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            find: Budget, replace: Plan                                         | Plan;budget;Budget 2;O'Neil.*;;""
            find: Budget, replace: Plan, ignoreCase: true                       | Plan;Plan;Budget 2;O'Neil.*;;""
            find: Budget, replace: Plan, match: regex                           | Plan;budget;Plan;O'Neil.*;;""
            find: '[bt]', replace: '\\1$1', match: regex, matchesOnly: true     | Budge\\1$1;\\1$1udge\\1$1;Budge\\1$1 2;O'Neil.*;;""
            find: '^b', replace: '', match: regex, matchesOnly: true, ignoreCase: true | udget;udget;udget 2;O'Neil.*;;""
            find: '{{odd}}$', replace: '{{year}}', match: regex                 | Budget;budget;Budget 2;2027;;""
            find: '', replace: none                                             | Budget;budget;Budget 2;O'Neil.*;;none
            """)
    void findReplaceChangesOnlyWhatMatches(String options, String expected) {
        assertThat(result("s\nBudget\nbudget\nBudget 2\nO'Neil.*\n\n\"\"\n", "findReplace: {%s}".formatted(options)))
                .isEqualTo("s\n" + expected.replace(';', '\n') + "\n");
    }

    @Test
    void aParameterInARegexIsNoPattern() {
        assertThat(result("s\nO'Neill\n", "findReplace: {find: '{{odd}}', replace: x, match: regex}"))
                .isEqualTo("s\nO'Neill\n");
    }

    @Test
    void untouchedColumnsKeepTheirValuesAndTypes() {
        Dataset output = Steps.run(
                        Steps.subscription("findReplace: {find: 1, replace: one, columns: [b]}"),
                        "a:integer,b:integer\n1,1\n")
                .datasets()
                .get("input");

        assertThat(TransformFixture.csv(output)).isEqualTo("a,b\n1,one\n");
        assertThat(output.columns()).extracting(Column::type).containsExactly("integer", "text");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {name: tidy, selectColumns: {columns: [c]}}  | UNKNOWN_COLUMN Step 1 (selectColumns 'tidy'): there is no column 'c'; choose one of 'a', 'b'
            selectColumns: {columns: [2]}                | UNKNOWN_COLUMN Step 1 (selectColumns): there is no column at index 2
            selectColumns: {except: [a, b]}              | INVALID_STEP Step 1 (selectColumns): no column would be left
            mapHeaders: {columns: [a], to: [B]}          | DUPLICATE_COLUMN Step 1 (mapHeaders): the result would have two columns called 'b'
            mapHeaders: {columns: [a, 0], to: [x, y]}    | INVALID_STEP Step 1 (mapHeaders): 'columns' names one column twice
            insertColumn: {name: c, at: 3}               | INVALID_STEP Step 1 (insertColumn): 'at' is 3, but there are only 2 columns
            findReplace: {find: '(', replace: x, match: regex} | QUERY_FAILED Step 1 (findReplace):
            """)
    void aMistakeNamesItsStep(String step, String expected) {
        assertThat(failure("a,b\n1,2\n", step, "rowNumbers:")).startsWith(expected);
    }
}
