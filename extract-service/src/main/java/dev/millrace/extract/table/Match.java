package dev.millrace.extract.table;

import dev.millrace.extract.database.Dialect;
import dev.millrace.extract.database.SourceColumn;
import dev.millrace.extract.database.ValueKind;

/** Two columns as SQL that can be compared for equality: as text, if either is text. The right one's collation decides. */
record Match(String left, String right) {
    static Match of(SourceColumn left, SourceColumn right, Dialect dialect) {
        if (right.kind() == ValueKind.TEXT) {
            return new Match(dialect.comparableTo(right, left), right.sql());
        }
        return new Match(left.sql(), left.kind() == ValueKind.TEXT ? dialect.comparableTo(left, right) : right.sql());
    }
}
