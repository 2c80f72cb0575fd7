package dev.millrace.model.extract;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.mapOf;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What to read of a table, and what to do to its values. A table extract and an object of a data model both take these.
 *
 * @param columns none means all
 * @param types by column, the PostgreSQL type that replaces the source's
 * @param key none means the source's primary key
 * @param keep whether to store the extract whole, as a stream, even if only steps read it
 */
public record TableOptions(
        @Nullable String as,
        Boolean enabled,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonDeserialize(converter = ChosenColumns.class)
        List<String> columns,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, TargetType> types,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> key,
        @Nullable String filter,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<TableJoin> joins,
        @Nullable Created created,
        @Nullable Delta delta,
        @Nullable Long limit,
        @Nullable Integer batchSize,
        @Nullable Integer maxStringLength,
        Boolean distinct,
        Boolean keep,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> pseudonymize) {

    public static final TableOptions NONE = new TableOptions(
            null, true, List.of(), Map.of(), List.of(), null, List.of(), null, null, null, null, null, false, false,
            List.of());

    static final String LIMIT_ON_DELTA = "LIMIT_ON_DELTA";

    private static final int MAX_BATCH_SIZE = 100_000;

    public TableOptions {
        enabled = requireNonNullElse(enabled, true);
        columns = columnNames(columns, "columns");
        types = mapOf(types);
        types.forEach((column, type) -> required(type, "types." + column));
        key = columnNames(key, "key");
        joins = listOf(joins);
        requirePositive(limit, "limit");
        if (limit != null && delta != null) {
            throw invalid(
                    "limit",
                    LIMIT_ON_DELTA,
                    "A delta would lose the rows beyond its limit; remove 'limit', and preview to see a few rows");
        }
        requirePositive(batchSize, "batchSize");
        if (batchSize != null && batchSize > MAX_BATCH_SIZE) {
            throw invalid(
                    "batchSize",
                    "INVALID_VALUE",
                    "A batch is held in memory; use at most %s rows".formatted(MAX_BATCH_SIZE));
        }
        requirePositive(maxStringLength, "maxStringLength");
        distinct = requireNonNullElse(distinct, false);
        keep = requireNonNullElse(keep, false);
        pseudonymize = columnNames(pseudonymize, "pseudonymize");
    }

    /** These conditions in place of its own. */
    public TableOptions withConditions(@Nullable String otherFilter, List<TableJoin> otherJoins) {
        return new TableOptions(
                as,
                enabled,
                columns,
                types,
                key,
                otherFilter,
                otherJoins,
                null,
                delta,
                limit,
                batchSize,
                maxStringLength,
                distinct,
                keep,
                pseudonymize);
    }

    private static List<String> columnNames(@Nullable List<String> given, String field) {
        List<String> names = listOf(given);
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name.toLowerCase(Locale.ROOT))) {
                throw invalid(field, "DUPLICATE_COLUMN", "'%s' is listed twice; remove one".formatted(name));
            }
        }
        return names;
    }

    private static void requirePositive(@Nullable Number value, String field) {
        if (value != null && value.longValue() < 1) {
            throw invalid(
                    field, "INVALID_VALUE", "'%s' must be 1 or more; leave it out for the default".formatted(field));
        }
    }
}
