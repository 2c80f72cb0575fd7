package dev.millrace.model.step;

import static dev.millrace.model.json.Fields.invalid;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** A column as a step names it: text is a name, and a whole number is a zero-based index. */
public sealed interface ColumnRef {
    record Named(@JsonValue String name) implements ColumnRef {}

    record Indexed(@JsonValue int index) implements ColumnRef {}

    /** The name of the column that this is among those. */
    default String nameIn(List<String> columns) {
        return this instanceof Indexed indexed ? columns.get(indexed.index()) : ((Named) this).name();
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static ColumnRef read(JsonNode node) {
        if (node.isInt() && node.intValue() >= 0) {
            return new Indexed(node.intValue());
        }
        if (node.isTextual() || node.isBoolean()) {
            return new Named(node.asText());
        }
        throw invalid(
                "",
                "INVALID_VALUE",
                "A column is a name, or an index that counts from 0; put a name that looks like a number in quotes");
    }
}
