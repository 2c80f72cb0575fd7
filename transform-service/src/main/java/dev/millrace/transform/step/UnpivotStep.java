package dev.millrace.transform.step;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.step.Aggregate;
import dev.millrace.model.step.Unpivot;
import dev.millrace.sql.duckdb.DuckSql;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

final class UnpivotStep {
    private UnpivotStep() {}

    static Relation apply(Unpivot step, Relation input, Workspace workspace) {
        List<Field> measures = measures(step, input);
        List<Field> keys = input.fieldsExcept(measures);
        Relation wide = step.aggregate() == null
                ? input.select(concat(keys, measures))
                : aggregated(step.aggregate(), input, keys, measures, workspace);

        List<Field> values = wide.fields().subList(keys.size(), wide.columns().size());
        String names =
                values.stream().map(value -> DuckSql.literal(value.name())).collect(joining(", "));
        List<Field> pair = List.of(
                Field.text(workspace.fill(step.nameColumn()), "unnest([%s])".formatted(names)),
                new Field(
                        new Column(workspace.fill(step.valueColumn()), Field.commonType(values)),
                        "unnest([%s])".formatted(Field.list(values))));
        return wide.select(concat(wide.fieldsExcept(values), pair)).withRows(wide.rows() * values.size());
    }

    private static List<Field> measures(Unpivot step, Relation input) {
        if (step.columns() != null) {
            return input.fields(step.columns());
        }
        int first = input.indexOf(requireNonNull(step.fromColumn()));
        int last = step.toColumn() == null ? input.columns().size() - 1 : input.indexOf(step.toColumn());
        if (last < first) {
            throw StepError.INVALID_STEP.because(
                    "'toColumn' stands before 'fromColumn'; swap them. The columns are " + Field.names(input.fields()));
        }
        return input.fields().subList(first, last + 1);
    }

    /**
     * Grouping before the columns become rows has fewer rows to group. Most inputs repeat no key and need no grouping
     * at all, which distinct hashes prove far more cheaply.
     */
    private static Relation aggregated(
            Aggregate aggregate, Relation input, List<Field> keys, List<Field> measures, Workspace workspace) {
        Survey survey = new Survey(input, workspace);
        Supplier<String> hashes =
                survey.ask("count(DISTINCT hash(%s))".formatted(keys.isEmpty() ? "0" : Field.list(keys)));
        List<Aggregation> aggregations = measures.stream()
                .map(measure -> new Aggregation(aggregate, measure, survey))
                .toList();
        if (Long.parseLong(hashes.get()) == input.rows()) {
            return input.select(concat(
                    keys, aggregations.stream().map(Aggregation::ofOneRow).toList()));
        }
        List<Field> totals =
                aggregations.stream().map(each -> each.over("true")).toList();
        return Aggregation.group(input, keys, concat(keys, totals), workspace);
    }

    private static List<Field> concat(List<Field> first, List<Field> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
