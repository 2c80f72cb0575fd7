package dev.millrace.model.step;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.listOf;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;

/** Sets columns, one rule after another. Each is written {@code column = expression}. */
public record Rules(@JsonValue List<String> rules) implements Operation {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Rules {
        if (rules == null || rules.isEmpty()) {
            throw invalid(
                    "", "MISSING_FIELD", "List at least one rule, as in \"total = CAST(price AS DECIMAL(9,2)) * 2\"");
        }
        rules = listOf(rules);
    }
}
