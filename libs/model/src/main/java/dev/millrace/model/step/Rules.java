package dev.millrace.model.step;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.listOf;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** Sets columns, one rule after another. Each is written {@code column = expression}. */
public record Rules(@JsonValue List<String> rules) implements Operation {
    public Rules {
        if (rules == null || rules.isEmpty()) {
            throw invalid(
                    "", "MISSING_FIELD", "List at least one rule, as in \"total = CAST(price AS DECIMAL(9,2)) * 2\"");
        }
        rules = listOf(rules);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Rules read(List<JsonNode> items) {
        for (int index = 0; index < items.size(); index++) {
            if (!items.get(index).isTextual()) {
                throw invalid(
                        "[" + index + "]",
                        "INVALID_VALUE",
                        "A rule is text; put the whole rule in quotes, or YAML takes the ': ' in it for a mapping");
            }
        }
        return new Rules(items.stream().map(JsonNode::textValue).toList());
    }
}
