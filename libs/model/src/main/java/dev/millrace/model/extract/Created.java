package dev.millrace.model.extract;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.required;

import org.jspecify.annotations.Nullable;

/** Keeps the rows that were created in a period. Both ends belong to it. */
public record Created(
        String column, @Nullable String from, @Nullable String to) {
    /** For {@code to}: the moment of the extraction, by the source's clock. */
    public static final String NOW = "now";

    public Created {
        required(column, "column");
        if (from == null && to == null) {
            throw invalid("from", "MISSING_FIELD", "Give the period a 'from', a 'to' or both");
        }
    }
}
