package dev.millrace.model.builder;

import static dev.millrace.model.json.Fields.required;

import com.fasterxml.jackson.annotation.JsonCreator;
import org.jspecify.annotations.Nullable;

/** A column to sort by, or a name from {@code select}. The name alone will do. */
public record Ordering(String column, @Nullable CastType type, boolean descending) {
    public Ordering {
        required(column, "column");
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Ordering of(String column) {
        return new Ordering(column, null, false);
    }
}
