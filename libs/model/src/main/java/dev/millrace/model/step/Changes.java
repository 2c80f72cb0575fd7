package dev.millrace.model.step;

import static dev.millrace.model.json.Fields.listOf;

import java.util.List;

/** Keeps the rows that differ from the last successful job's, and says how in {@link #COLUMN}. */
public record Changes(List<ColumnRef> key, List<ColumnRef> ignore) implements Operation {
    /** Holds {@code insert}, {@code update} or {@code delete}. */
    public static final String COLUMN = "_change";

    public Changes {
        key = StepFields.nonEmpty(key, "key");
        ignore = listOf(ignore);
    }
}
