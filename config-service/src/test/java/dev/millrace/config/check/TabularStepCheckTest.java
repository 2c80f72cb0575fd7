package dev.millrace.config.check;

import static dev.millrace.config.ReportingFixture.REPORTING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Editor;
import dev.millrace.config.definition.Review;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.job.Stage;
import dev.millrace.model.publish.LoadMode;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.reporting.TableTransaction;
import dev.millrace.reporting.TableWrite;
import dev.millrace.store.Datasets;
import dev.millrace.store.FolderStore;
import dev.millrace.testing.RecordingExecution;
import dev.millrace.testing.Requests;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TabularStepCheckTest {
    @BeforeAll
    static void storeATable(@TempDir Path folder) {
        Dataset empty = new Dataset(List.of(Column.text("k"), Column.text("v")), List.of());
        StageRequest request = Requests.of("{kind: Subscription, name: loader}").to(Stage.LOOKUP);
        try (TableTransaction transaction = TableTransaction.begin(
                REPORTING, new Datasets(new FolderStore(folder)), request, List.of("terms__t"))) {
            transaction.write(
                    0,
                    new TableWrite("terms__t", empty, LoadMode.REPLACE, List.of(), null, null, null),
                    new RecordingExecution(folder));
            transaction.commit();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            a = b c                                     ; Line 1, column 7: syntax error at or near "c"
            a = 'é😀' || {{p}} +                        ; Line 1, column 20: the expression ends too early
            a = LOOKUP('terms__t', 'v', k: b) LIKE THEN ; Line 1, column 40: syntax error at or near "THEN"
            a = LOOKUP('terms__t', 'v', k: CASE b END)  ; Line 1, column 39: syntax error at or near "END"
            a = LOOKUP(terms__t, 'v', k: b)             ; Line 1, column 12: a name in single quotes
            """)
    void aRuleWithASyntaxErrorIsRefusedWithItsPosition(String rule, String message) {
        assertThat(review("{rules: ['a = 1', \"%s\"]}".formatted(rule)).errors())
                .singleElement()
                .satisfies(problem -> {
                    assertThat(problem.path()).isEqualTo("steps[0].rules[1]");
                    assertThat(problem.code()).isEqualTo("SQL_SYNTAX");
                    assertThat(problem.message()).startsWith(message);
                });
    }

    @Test
    void anUnknownTableOrColumnIsNamedUnlessAnEarlierStepWritesTheTable() {
        Review review = review("""
                {query: q},
                {rules: ["a = LOOKUP('terms__t', 'V', k: b)", "a = LOOKUP('fresh__t', 'v', k: b)",
                         "a = LOOKUP('gone__t', 'v', k: b)", "a = LOOKUPVALIDATE('terms__t', key: b)"]}""");

        assertThat(review.errors()).isEmpty();
        assertThat(review.warnings())
                .map(Problem::toString)
                .satisfiesExactly(
                        table -> assertThat(table)
                                .startsWith("steps[1].rules[2]: The table 'gone__t' does not exist yet"),
                        column -> assertThat(column)
                                .isEqualTo(
                                        "steps[1].rules[3]: The table 'terms__t' has no column 'key'; choose one of [k, v]"));
    }

    @Test
    void aBadRegularExpressionIsRefused() {
        Review review = review("""
                {findReplace: {find: '(', replace: x}},
                {findReplace: {find: '(', replace: x, match: regex}},
                {filter: {action: keep, all: [{column: a, matches: '^{{p}}+'}, {any: [{column: a, matches: 'a(?=b)'}]}]}}""");

        assertThat(review.errors())
                .map(Problem::toString)
                .satisfiesExactly(
                        find -> assertThat(find)
                                .startsWith("steps[1].findReplace: `(` is no regular expression (missing )"),
                        filter -> assertThat(filter).startsWith("steps[2].filter: `a(?=b)`"));
    }

    private static Review review(String steps) {
        List<Definition> definitions = Editor.parse("""
                {kind: Subscription, name: s, steps: [%s]}
                ---
                {kind: Query, name: q, sql: SELECT 1 AS k, output: {lookupTable: fresh}}""".formatted(steps));
        Review review = new Review(Definitions.BUILT_IN.with(definitions));
        new TabularStepCheck(REPORTING).check(definitions.get(0), review);
        return review;
    }
}
