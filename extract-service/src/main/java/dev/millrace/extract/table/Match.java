package dev.millrace.extract.table;

import dev.millrace.extract.database.Dialect;
import dev.millrace.extract.database.SourceColumn;
import dev.millrace.extract.database.ValueKind;

/** Two columns as SQL that can be compared for equality: as text, if only one of them is text. */
record Match(String left, String right) {
    static Match of(SourceColumn left, SourceColumn right, Dialect dialect) {
        if ((left.kind() == ValueKind.TEXT) == (right.kind() == ValueKind.TEXT)) {
            return new Match(left.sql(), right.sql());
        }
        return left.kind() == ValueKind.TEXT
                ? new Match(left.sql(), dialect.asText(right.sql()))
                : new Match(dialect.asText(left.sql()), right.sql());
    }
}
