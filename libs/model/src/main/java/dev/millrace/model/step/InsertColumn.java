package dev.millrace.model.step;

import static dev.millrace.model.json.Fields.required;

import org.jspecify.annotations.Nullable;

/** Adds a column that holds one value, or null, at an index or last. */
public record InsertColumn(
        String name, @Nullable String value, @Nullable Integer at) implements Operation {
    public InsertColumn {
        required(name, "name");
        StepFields.notNegative(at, "at");
    }
}
