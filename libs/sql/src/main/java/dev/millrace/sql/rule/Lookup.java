package dev.millrace.sql.rule;

import dev.millrace.sql.Expression;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One call of a lookup function in a rule.
 *
 * @param table in lower case, with its suffix
 * @param selected the column to give; null for {@code LOOKUPVALIDATE}
 * @param result the name of the column that stands for this call in the expression around it
 */
public record Lookup(Kind function, String table, @Nullable String selected, List<Key> keys, String result) {
    public enum Kind {
        /** The first match in stored order, or null. */
        LOOKUP,
        /** A list of all matches. */
        LOOKUPN,
        /** Whether there is a match. */
        LOOKUPVALIDATE
    }

    /** A column of the table, and what it must equal. */
    public record Key(String column, Expression value) {}

    /** The table's columns that the call names: the selected one, if any, and then the keys'. */
    public List<String> columns() {
        return Stream.concat(Stream.ofNullable(selected), keys.stream().map(Key::column))
                .toList();
    }
}
