package dev.millrace.steps;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.model.step.ColumnRef;
import dev.millrace.model.step.Effect;
import dev.millrace.sql.duckdb.DuckSql;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns {@code columns}, or those from {@code fromColumn} to {@code toColumn}, into rows of a name and a value. */
public record Unpivot(
        @Nullable List<ColumnRef> columns,
        @Nullable ColumnRef fromColumn,
        @Nullable ColumnRef toColumn,
        String nameColumn,
        String valueColumn,
        @Nullable Aggregate aggregate)
        implements SqlOperation {
    public Unpivot {
        StepFields.exactlyOne("columns, fromColumn", columns, fromColumn);
        columns = columns == null ? null : StepFields.nonEmpty(columns, "columns");
        if (toColumn != null && fromColumn == null) {
            throw invalid(
                    "toColumn",
                    "INVALID_VALUE",
                    "'toColumn' ends a range that 'fromColumn' starts; it doesn't go with 'columns'");
        }
        StepFields.newNames(
                List.of(required(nameColumn, "nameColumn"), required(valueColumn, "valueColumn")), "valueColumn");
    }

    @Override
    public Effect effect() {
        Set<String> from = columns == null ? Set.of(Effect.ANY) : Effect.columns(columns);
        Effect effect = Effect.NONE
                .setting(nameColumn, Set.of())
                .setting(valueColumn, Set.of(Effect.ANY))
                .dropping(from::contains);
        return aggregate == null ? effect : effect.with(Effect.Total.PLAIN);
    }

    @Override
    public Relation apply(Relation input, Workspace workspace) {
        List<Field> measures = measures(input);
        List<Field> keys = input.fieldsExcept(measures);
        Relation wide = aggregate == null
                ? input.select(concat(keys, measures))
                : aggregated(aggregate, input, keys, measures, workspace);

        List<Field> values = wide.fields().subList(keys.size(), wide.columns().size());
        String names =
                values.stream().map(value -> DuckSql.literal(value.name())).collect(joining(", "));
        List<Field> pair = List.of(
                Field.text(workspace.fill(nameColumn), "unnest([%s])".formatted(names)),
                new Field(
                        Field.common(workspace.fill(valueColumn), values),
                        "unnest([%s])".formatted(Field.list(values))));
        return wide.select(concat(wide.fieldsExcept(values), pair)).withRows(wide.rows() * values.size());
    }

    private List<Field> measures(Relation input) {
        if (columns != null) {
            return input.fields(columns);
        }
        int first = input.indexOf(requireNonNull(fromColumn));
        int last = toColumn == null ? input.columns().size() - 1 : input.indexOf(toColumn);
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
        BooleanSupplier unique = survey.glance().provesUnique(keys);
        Supplier<String> hashes = survey.ask(
                "count(DISTINCT hash(%s))".formatted(keys.isEmpty() ? "0" : Field.list(keys)),
                () -> Optional.of(Long.toString(input.rows())).filter(rows -> unique.getAsBoolean()));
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
