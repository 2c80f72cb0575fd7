package dev.millrace.model.builder;

import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A table as SQL names it, such as {@code job.orders}. Its name alone will do. */
public record Source(String table, @Nullable String as) {
    static final String JOB = "job.";

    public Source {
        required(table, "table");
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Source of(String table) {
        return new Source(table, null);
    }

    /** What stands before the dot of its columns. */
    String qualifier() {
        return requireNonNullElse(as, lastName());
    }

    boolean isTypedDataset() {
        return table.regionMatches(true, 0, JOB, 0, JOB.length());
    }

    /** Without {@code job.}. */
    String lastName() {
        return isTypedDataset() ? table.substring(JOB.length()) : table;
    }

    boolean holdsOnlyText() {
        String name = table.toLowerCase(Locale.ROOT);
        return !isTypedDataset() && (name.endsWith("__csv") || name.endsWith("__t"));
    }
}
