package dev.millrace.model.step;

import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** Adds a column that counts the rows from {@code start}, at an index or last. */
public record RowNumbers(String name, Long start, @Nullable Integer at) implements Operation {
    public RowNumbers {
        name = required(requireNonNullElse(name, "row_number"), "name");
        start = requireNonNullElse(start, 1L);
        StepFields.notNegative(at, "at");
    }
}
