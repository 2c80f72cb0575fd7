package dev.millrace.model.extract;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.mapOf;
import static dev.millrace.model.json.Fields.required;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows that have a match in another table. No row is repeated and no column is added.
 *
 * @param on each column of the narrowed table, with the column of {@code table} that it must equal
 * @param filter narrows {@code table}, as {@code joins} do
 */
public record TableJoin(
        String table,
        Map<String, String> on,
        @Nullable String filter,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<TableJoin> joins) {

    public TableJoin {
        required(table, "table");
        on = mapOf(on);
        if (on.isEmpty()) {
            throw invalid("on", "MISSING_FIELD", "Say which columns match, as in on: {customer_id: id}");
        }
        on.forEach((column, other) -> required(other, "on." + column));
        joins = listOf(joins);
    }

    /** The tables of these joins, and of theirs in turn. */
    public static Stream<String> tablesOf(List<TableJoin> joins) {
        return joins.stream().flatMap(join -> Stream.concat(Stream.of(join.table()), tablesOf(join.joins())));
    }
}
