package dev.millrace.extract.table;

import static java.util.stream.Collectors.joining;

import dev.millrace.extract.database.Select;
import dev.millrace.extract.database.SourceColumn;
import dev.millrace.extract.database.SourceError;
import dev.millrace.extract.database.SourceTable;
import dev.millrace.extract.database.Zone;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.extract.TableOptions;
import dev.millrace.model.extract.TargetType;
import dev.millrace.model.failure.Failure;
import dev.millrace.sql.ColumnUse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one dataset takes from one table.
 *
 * @param from the FROM clause
 * @param key the columns that tell rows apart; none if they are not known
 * @param mask the table's, whether or not the fields are masked with it
 * @param masking whether they are
 */
record Selection(
        String dataset,
        SourceTable table,
        TableOptions options,
        String from,
        List<Field> fields,
        List<SourceColumn> key,
        @Nullable Mask mask,
        boolean masking,
        Zone zone) {

    /** @param defaultKey for options that name no key */
    static Selection of(
            String dataset,
            SourceTable table,
            TableOptions options,
            List<String> defaultKey,
            @Nullable Mask mask,
            boolean masking,
            Zone zone) {
        List<SourceColumn> columns =
                options.columns().isEmpty() ? table.columns() : named(table, options.columns(), "columns");
        List<SourceColumn> pseudonymized = named(table, options.pseudonymize(), "pseudonymize");
        Map<SourceColumn, TargetType> types = new HashMap<>();
        options.types().forEach((column, type) -> types.put(table.column(column, "types"), type));
        List<SourceColumn> key = named(table, options.key().isEmpty() ? defaultKey : options.key(), "key");
        if (!options.key().isEmpty() && !columns.containsAll(key)) {
            throw new Failure(
                    SourceError.INVALID_OPTION, "'key' names a column that 'columns' leaves out; add it there");
        }
        Mask applied = masking ? mask : null;
        List<Field> fields = columns.stream()
                .map(column -> Field.of(column, types.get(column), pseudonymized.contains(column), applied, zone))
                .toList();
        return new Selection(
                dataset,
                table,
                options,
                table.sql() + (applied == null ? "" : applied.joins()),
                fields,
                key,
                mask,
                masking,
                zone);
    }

    private static List<SourceColumn> named(SourceTable table, List<String> names, String option) {
        return names.stream().map(name -> table.column(name, option)).toList();
    }

    /** Rows need a column to be counted by, so one stays even if none is used. */
    Selection narrowedTo(ColumnUse used) {
        List<Field> needed = fields.stream()
                .filter(field -> used.includes(field.source().name()))
                .toList();
        return withFields(needed.isEmpty() ? fields.subList(0, 1) : needed);
    }

    Selection withFields(List<Field> others) {
        return new Selection(dataset, table, options, from, others, key, mask, masking, zone);
    }

    /** The mask that hides its opted-out records, if one does. */
    @Nullable
    Mask applied() {
        return masking ? mask : null;
    }

    boolean showsOptOuts() {
        return mask != null
                && fields.stream()
                        .anyMatch(field -> !field.masked() && !mask.kept().contains(field.source()));
    }

    List<Column> columns() {
        return fields.stream().map(Field::column).toList();
    }

    Optional<Field> fieldOf(SourceColumn column) {
        return fields.stream().filter(field -> field.source().equals(column)).findFirst();
    }

    /** None unless the dataset holds the whole key. */
    List<String> keyNames() {
        return key.stream().allMatch(column -> fieldOf(column).isPresent())
                ? key.stream().map(SourceColumn::name).toList()
                : List.of();
    }

    /** Whether the source's rows are the dataset's, byte for byte. */
    boolean passesThrough() {
        return !options.distinct()
                && options.maxStringLength() == null
                && fields.stream().noneMatch(field -> field.type() != null || field.pseudonymized());
    }

    /** The fields and then the extra columns. */
    Select select(List<SourceColumn> extra, String condition, @Nullable Long limit) {
        return select(extra, condition, null, limit);
    }

    Select select(List<SourceColumn> extra, String condition, @Nullable String order, @Nullable Long limit) {
        String list = Stream.concat(
                        fields.stream().map(Field::sql), extra.stream().map(zone::spelled))
                .collect(joining(", "));
        return new Select(
                "SELECT " + list + " FROM " + from + Conditions.where(condition)
                        + (order == null ? "" : " ORDER BY " + order) + (limit == null ? "" : " LIMIT " + limit),
                Stream.concat(fields.stream().map(Field::source), extra.stream())
                        .map(SourceColumn::type)
                        .toList(),
                options.batchSize(),
                zone);
    }

    /** All that decides the values in the dataset, but for the columns that the table happens to have. */
    String description() {
        return String.join(
                "\n",
                from,
                showsOptOuts() || mask == null
                        ? "clear"
                        : mask.optedOut()
                                + mask.kept().stream().map(SourceColumn::name).toList(),
                options.columns().toString(),
                new TreeMap<>(options.types()).toString(),
                key.stream().map(SourceColumn::name).toList().toString(),
                options.pseudonymize().stream().sorted().toList().toString(),
                options.maxStringLength() + " " + options.distinct());
    }
}
