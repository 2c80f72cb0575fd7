package dev.millrace.model.publish;

import static dev.millrace.model.json.Fields.invalid;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** The word {@code all}, or a list of datasets. */
public record DatasetSelection(boolean all, List<String> names) {
    private static final String ALL = "all";

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static DatasetSelection read(JsonNode written) {
        if (ALL.equals(written.textValue())) {
            return new DatasetSelection(true, List.of());
        }
        if (!written.isArray() || written.isEmpty() || !written.valueStream().allMatch(JsonNode::isTextual)) {
            throw invalid("", "INVALID_VALUE", "'datasets' is the word all, or a list of names such as [accounts]");
        }
        return new DatasetSelection(
                false, written.valueStream().map(JsonNode::textValue).distinct().toList());
    }

    @JsonValue
    Object written() {
        return all ? ALL : names;
    }
}
