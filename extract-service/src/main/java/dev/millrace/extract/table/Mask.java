package dev.millrace.extract.table;

import dev.millrace.extract.database.SourceColumn;
import java.util.List;

/**
 * Hides the opted-out records of one table, in the SQL that reads it.
 *
 * @param joins what {@code optedOut} needs after the table in the FROM clause
 * @param kept the columns that hold their values
 */
record Mask(String joins, String optedOut, List<SourceColumn> kept, SourceColumn key) {
    static final String MARKER = "Data Privacy";

    /** For a table that several objects describe. */
    Mask and(Mask other) {
        return new Mask(
                joins + other.joins,
                "(%s OR %s)".formatted(optedOut, other.optedOut),
                kept.stream().filter(other.kept::contains).toList(),
                key);
    }

    String hide(String value, boolean asText) {
        return "CASE WHEN %s THEN %s ELSE %s END".formatted(optedOut, asText ? "'" + MARKER + "'" : "NULL", value);
    }
}
