package dev.millrace.transform.step;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.millrace.model.step.Aggregate;
import dev.millrace.model.step.Pivot;
import dev.millrace.sql.duckdb.DuckSql;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

final class PivotStep {
    private static final int MAX_NAMES = 1000;

    private PivotStep() {}

    static Relation apply(Pivot step, Relation unstored, Workspace workspace) {
        Relation input = workspace.stored(unstored);
        Field name = input.field(step.nameColumn());
        Field value = input.field(step.valueColumn());
        List<Field> keys =
                step.groupBy() == null ? input.fieldsExcept(List.of(name, value)) : input.fields(step.groupBy());
        List<String> names = step.names() == null
                ? namesIn(input, name, workspace)
                : step.names().stream().map(workspace::fill).toList();
        if (step.aggregate() == null) {
            requireOneValueForEachCell(input, keys, name, names, workspace);
        }

        Aggregation aggregation = new Aggregation(
                requireNonNullElse(step.aggregate(), Aggregate.FIRST), value, new Survey(input, workspace));
        List<Field> fields = new ArrayList<>(keys);
        names.forEach(each -> fields.add(
                aggregation.over(name.sql() + " = " + DuckSql.literal(each)).named(each)));
        return Aggregation.group(input, keys, fields, workspace);
    }

    private static List<String> namesIn(Relation input, Field name, Workspace workspace) {
        Survey survey = new Survey(input, workspace);
        if (survey.count(name.blank()).get() > 0) {
            throw StepError.NULL_KEY.because(
                    "row %s of column '%s' is blank, so it names no column; remove such rows with a filter, or list the columns under 'names'"
                            .formatted(survey.firstRow(name.blank()), name.name()));
        }
        List<String> names = workspace
                .rows("SELECT %s FROM %s GROUP BY 1 ORDER BY min(rowid) LIMIT %s"
                        .formatted(name.sql(), input.source(), MAX_NAMES + 1))
                .stream()
                .map(row -> requireNonNull(row.get(0)))
                .toList();
        if (names.size() > MAX_NAMES) {
            throw StepError.INVALID_STEP.because(
                    "column '%s' holds more than %s names; check 'nameColumn', or list the columns that you want under 'names'"
                            .formatted(name.name(), MAX_NAMES));
        }
        return names;
    }

    private static void requireOneValueForEachCell(
            Relation input, List<Field> keys, Field name, List<String> names, Workspace workspace) {
        List<Field> cell = Stream.concat(keys.stream(), Stream.of(name)).toList();
        String wanted = "list_contains([%s], %s)"
                .formatted(names.stream().map(DuckSql::literal).collect(joining(", ")), name.sql());
        Keys.repeats(input, cell, wanted, workspace).ifPresent(finding -> {
            throw StepError.DUPLICATE_KEY.because(
                    finding + ", so one cell has several values; set 'aggregate' to sum, min, max, count or first");
        });
    }
}
