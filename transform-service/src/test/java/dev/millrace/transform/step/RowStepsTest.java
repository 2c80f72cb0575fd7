package dev.millrace.transform.step;

import static dev.millrace.transform.step.Steps.failure;
import static dev.millrace.transform.step.Steps.firstCells;
import static dev.millrace.transform.step.Steps.result;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.stage.Results;
import dev.millrace.transform.TransformFixture;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowStepsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            n                                            | b d c a
            {column: n, type: number}                    | c b d a
            {column: n, type: number, descending: true}  | b d c a
            n, {column: id, descending: true}            | d b c a
            typed                                        | d c b a
            ratio                                        | c d a b
            {column: d, type: date, format: d.M.yyyy}    | b a d c
            """)
    void sortIsStableAndPutsNullsLast(String by, String expected) {
        String input =
                "id,n,typed:integer,ratio:double precision,d\na,,100,1e+300,1.2.2027\nb,10,20,NaN,2.1.2027\nc,9,3,-1e-300,\nd,10,-4,2,1.1.2028\n";
        assertThat(firstCells(result(input, "sort: {by: [%s]}".formatted(by)))).isEqualTo(expected);
    }

    @Test
    void distinctKeepsFirstRowsAndTellsNullFromEmpty() {
        String input = "a,b\nz,\ny,1\nz,\"\"\nz,\n";
        assertThat(result(input, "distinct:")).isEqualTo("a,b\nz,\ny,1\nz,\"\"\n");
        assertThat(result(input, "distinct: {columns: [a]}")).isEqualTo("a,b\nz,\ny,1\n");
        assertThat(result(input, "distinct: {columns: [a], keep: last}")).isEqualTo("a,b\ny,1\nz,\n");
    }

    @Test
    void stackMatchesColumnsByName() {
        Results results = TransformFixture.SHARED.run(TransformFixture.job(
                Steps.reading(List.of("top", "Bottom"), "{from: top, as: both, stack: {with: [bottom, top]}}"),
                Map.of(
                        "top",
                        TransformFixture.dataset("id:integer,a:integer\n1,7\n"),
                        "Bottom",
                        TransformFixture.dataset("b,A,ID:integer\nx,y,2\n"))));

        Dataset both = results.datasets().get("both");
        assertThat(TransformFixture.csv(both)).isEqualTo("id,a,b\n1,7,\n2,y,x\n1,7,\n");
        assertThat(both.columns()).extracting(Column::type).containsExactly("integer", "text", "text");
    }

    @Test
    void aPassedCheckHandsItsInputOnUnwritten() {
        Results results = Steps.run(
                Steps.subscription("check: {unique: [a, b], notNull: [a], minRows: 4, maxRows: 4}"),
                "a,b\n1,1\n1,2\n1,\n1,\n");

        assertThat(results.steps().get(0).datasets())
                .containsEntry("input", results.extracts().get(0).dataset());
    }

    @Test
    void aFailedCheckGivesAllItsFindingsAndNoValues() {
        assertThat(failure("id,v\nsecret,1\nb,\nsecret,\n", "check: {unique: [id], notNull: [id, v], minRows: 4}"))
                .isEqualTo(
                        "CHECK_FAILED Step 1 (check): the row count is 3, below minRows 4; column 'v' is null in row 2 and 1 more; "
                                + "rows 1 and 3 have the same 'id'. Nothing was published; correct the data or the check");
        assertThat(failure("id\n1\n2\n", "check: {maxRows: 1}")).contains("the row count is 2, above maxRows 1");
    }

    @Test
    void aPreviewIsNotHeldToMinRows() {
        assertThat(Steps.run(Steps.subscription("check: {minRows: 1000}").preview(2), "id\n1\n2\n")
                        .steps()
                        .get(0)
                        .report()
                        .rows())
                .isEqualTo(2);
    }
}
