package dev.millrace.steps;

import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.step.ColumnRef;
import dev.millrace.model.step.Effect;
import dev.millrace.sql.duckdb.DuckSql;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a column of each name in {@code nameColumn}, and fills it from {@code valueColumn}.
 *
 * @param groupBy the columns that tell rows apart; null for all the others
 * @param names the columns to make; null for every name that occurs
 * @param aggregate null if a cell may have only one value
 */
public record Pivot(
        ColumnRef nameColumn,
        ColumnRef valueColumn,
        @Nullable List<ColumnRef> groupBy,
        @Nullable List<String> names,
        @Nullable Aggregate aggregate)
        implements SqlOperation {
    private static final int MAX_NAMES = 1000;

    /** A row is tested for each aggregate of its grouping, so more names than this are spread in two rounds. */
    private static final int BAND = 32;

    public Pivot {
        required(nameColumn, "nameColumn");
        required(valueColumn, "valueColumn");
        groupBy = groupBy == null ? null : listOf(groupBy);
        names = names == null ? null : StepFields.newNames(StepFields.nonEmpty(names, "names"), "names");
    }

    @Override
    public Effect effect() {
        return Effect.NONE
                .setting(Effect.ANY, Effect.columns(List.of(valueColumn)))
                .dropping(
                        groupBy == null
                                ? Effect.columns(List.of(nameColumn, valueColumn))::contains
                                : Effect.allBut(groupBy))
                .with(Effect.Total.PLAIN);
    }

    @Override
    public Relation apply(Relation unstored, Workspace workspace) {
        Relation input = workspace.stored(unstored);
        Field name = input.field(nameColumn);
        Field value = input.field(valueColumn);
        List<Field> keys = groupBy == null ? input.fieldsExcept(List.of(name, value)) : input.fields(groupBy);
        List<String> headers = names == null
                ? namesIn(input, name, workspace)
                : names.stream().map(workspace::fill).toList();
        if (aggregate == null) {
            requireOneValueForEachCell(input, keys, name, headers, workspace);
        }

        Aggregation aggregation =
                new Aggregation(requireNonNullElse(aggregate, Aggregate.FIRST), value, new Survey(input, workspace));
        if (headers.size() > BAND) {
            return inBands(input, keys, name, headers, aggregation, workspace);
        }
        List<Field> fields = new ArrayList<>(keys);
        headers.forEach(each -> fields.add(
                aggregation.over(name.sql() + " = " + DuckSql.literal(each)).named(each)));
        return Aggregation.group(input, keys, fields, workspace);
    }

    /** Makes a row for each key and band of names, and then sets a key's bands side by side. */
    private static Relation inBands(
            Relation input,
            List<Field> keys,
            Field name,
            List<String> names,
            Aggregation aggregation,
            Workspace workspace) {
        List<Column> columns = Field.columns(Stream.concat(
                        keys.stream(),
                        names.stream().map(each -> aggregation.over("true").named(each)))
                .toList());
        String indexed = "(SELECT *, rowid, enum_code(TRY_CAST(%s AS ENUM(%s))) AS name FROM %s)"
                .formatted(name.sql(), literals(names), input.source());
        String groups = keys.stream().map(key -> key.sql() + ", ").collect(joining());
        String bands = IntStream.range(0, BAND)
                .mapToObj(slot -> "%s AS slot_%s"
                        .formatted(
                                aggregation
                                        .over("name %% %s = %s".formatted(BAND, slot))
                                        .sql(),
                                slot))
                .collect(joining(", "));
        String cells = IntStream.range(0, names.size())
                .mapToObj(index -> "coalesce(any_value(CASE WHEN band = %s THEN slot_%s END), %s)"
                        .formatted(index / BAND, index % BAND, aggregation.ofNoRows()))
                .collect(joining(", "));
        return workspace.store(columns, """
                SELECT %1$s%2$s FROM (SELECT %1$sname // %3$s AS band, min(rowid) AS place, %4$s FROM %5$s GROUP BY %1$sband)
                %6$s ORDER BY min(place)""".formatted(groups, cells, BAND, bands, indexed, Aggregation.groups(keys)));
    }

    private static String literals(List<String> names) {
        return names.stream().map(DuckSql::literal).collect(joining(", "));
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
        String wanted = names.isEmpty() ? "false" : "%s IN (%s)".formatted(name.sql(), literals(names));
        Keys.repeats(input, cell, wanted, workspace).ifPresent(finding -> {
            throw StepError.DUPLICATE_KEY.because(
                    finding + ", so one cell has several values; set 'aggregate' to sum, min, max, count or first");
        });
    }
}
