package dev.millrace.model.builder;

import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A table as SQL names it, such as {@code orders__csv}. Its name alone will do. */
public record Source(String table, @Nullable String as) {
    public Source {
        required(table, "table");
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Source of(String table) {
        return new Source(table, null);
    }

    String qualifier() {
        return requireNonNullElse(as, table);
    }

    boolean holdsOnlyText() {
        String name = table.toLowerCase(Locale.ROOT);
        return name.endsWith("__csv") || name.endsWith("__t");
    }
}
