package dev.millrace.model.builder;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.mapOf;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * @param match pairs of columns that must be equal
 * @param type what both columns of each pair are compared as
 */
public record Join(
        String table,
        @Nullable String as,
        Side keep,
        Map<String, String> match,
        @Nullable CastType type) {
    /** Whose rows stay even without a match. */
    public enum Side {
        MATCHED,
        LEFT,
        RIGHT,
        BOTH
    }

    public Join {
        required(table, "table");
        keep = requireNonNullElse(keep, Side.MATCHED);
        match = mapOf(match);
        if (match.isEmpty()) {
            throw invalid(
                    "match", "MISSING_FIELD", "A join needs columns to match, as in match: {o.customer_id: c.id}");
        }
        match.values().forEach(column -> required(column, "match"));
    }

    Source source() {
        return new Source(table, as);
    }
}
