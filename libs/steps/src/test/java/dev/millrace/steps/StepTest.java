package dev.millrace.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.json.Json;
import dev.millrace.model.json.YamlText;
import dev.millrace.model.step.ColumnRef;
import dev.millrace.model.step.Operation;
import dev.millrace.model.step.Step;
import dev.millrace.model.step.TabularStep;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StepTest {
    private static Step read(String yaml) {
        return Json.PUBLIC.bind(YamlText.document(yaml), Step.class);
    }

    private static Operation operation(String yaml) {
        return ((TabularStep) read(yaml)).operation();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mapHeaders: {columns: [0, '1'], to: [a, b]}",
                "unpivot: {fromColumn: 4, toColumn: z, nameColumn: n, valueColumn: v, aggregate: sum}",
                "pivot: {nameColumn: n, valueColumn: 2, groupBy: [], names: [a]}",
                "findReplace: {find: ' ', replace: '', match: regex, matchesOnly: true}",
                "filter: {action: keep, any: [{column: a, equals: x}, {not: true, all: [{column: 1, type: number, atMost: 1.50}]}]}",
                "insertColumn: {name: Year, value: 2027, at: 0}",
                "selectColumns: {except: [a]}",
                "splitColumn: {column: a, separator: ' ', into: [b, c]}",
                "joinColumns: {columns: [a, b], into: c}",
                "sort: {by: [a, 1, {column: d, type: date, format: dd.MM.yyyy, descending: true}]}",
                "distinct:",
                "stack: {with: [b]}",
                "rowNumbers:",
                "changes: {key: [id]}",
                "check: {minRows: 1}",
                "rules: ['a = 1', 'b = a']"
            })
    void aStepReadsBackAsItWasSaved(String yaml) {
        Step step = read(yaml);
        assertThat(step.type()).isEqualTo(yaml.substring(0, yaml.indexOf(':')));
        assertThat(Json.PUBLIC.read(Json.PUBLIC.write(step), Step.class)).isEqualTo(step);
    }

    @Test
    void aMisspeltStepIsNamed() {
        assertThatThrownBy(() -> operation("unpivt: {fromColumn: 1}"))
                .hasMessageContaining("unpivot; this one has unpivt");
    }

    @Test
    void aNumberIsAnIndexAndTextIsAName() {
        assertThat(((Sort) operation("sort: {by: [2, '2', {column: 3}]}")).by())
                .extracting(Sort.Key::column)
                .containsExactly(new ColumnRef.Indexed(2), new ColumnRef.Named("2"), new ColumnRef.Indexed(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"007", "1.50", "no", "true", "2027"})
    void aValueStaysAsTyped(String value) {
        assertThat(operation("insertColumn: {name: a, value: %s}".formatted(value)))
                .isEqualTo(new InsertColumn("a", value, null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            mapHeaders: {columns: [0, 1], to: [a]}                         | mapHeaders.to           | one new name for each
            mapHeaders: {columns: [0, 1], to: [a, A]}                      | mapHeaders.to           | stands twice
            mapHeaders: {columns: [-1], to: [a]}                           | mapHeaders.columns[0]   | counts from 0
            unpivot: {nameColumn: n, valueColumn: v}                       | unpivot                 | columns, fromColumn
            findReplace: {find: a}                                         | findReplace.replace     | required
            findReplace: {find: a, replace: b, matchesOnly: true}          | findReplace.matchesOnly | match: regex
            filter: {any: [{column: a, equals: b}]}                        | filter.action           | action: keep
            filter: {action: keep, all: [{column: a, lessThan: 5}]}        | filter.all[0].type      | type: number
            filter: {action: keep, all: [{any: [{column: a}]}]}            | filter.all[0].any[0]    | equals, oneOf
            filter: {action: keep, all: [{column: a, equal: b}]}           | filter.all[0]           | equals
            sort: {by: [{column: a, format: yyyy}]}                        | sort.by[0].format       | type: date
            splitColumn: {column: a, separator: x, into: [b]}              | splitColumn.into        | two names
            check: {}                                                      | check                   | at least one
            rules: []                                                      | rules                   | at least one rule
            rules: [a = f(b, c: d)]                                        | rules[1]                | whole rule in quotes
            """)
    void aMistakeIsRefusedAtItsPlace(String yaml, String path, String message) {
        assertThatThrownBy(() -> read(yaml)).isInstanceOfSatisfying(InvalidDefinition.class, refusal -> {
            assertThat(refusal.problems().get(0).path()).startsWith(path);
            assertThat(refusal.problems().get(0).message()).contains(message);
        });
    }
}
