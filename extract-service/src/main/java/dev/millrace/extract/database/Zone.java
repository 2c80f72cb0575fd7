package dev.millrace.extract.database;

import dev.millrace.model.extract.TargetType;

/**
 * The time zone in which an extract's statements run, and the SQL that reads and compares instants in UTC all the same.
 * Tables are read in UTC, where their bytes need no conversion. A view may cut instants into days, so it needs the source's zone.
 */
public record Zone(Dialect dialect, boolean ofSource) {
    public String spelled(SourceColumn column) {
        return ofSource ? dialect.zones().spelled(column) : column.spelled();
    }

    /** Whether the column's bare SQL would be taken in another zone than UTC. */
    public boolean shifts(SourceColumn column) {
        return ofSource && column.kind() == ValueKind.INSTANT;
    }

    /** The column as SQL to calculate with, and to compare with a {@link #literal}. */
    public String value(SourceColumn column) {
        return shifts(column) ? dialect.zones().inUtc(column) : column.sql();
    }

    public String literal(SourceColumn column, String text) {
        boolean needsOffset = shifts(column) && !text.endsWith("+00") && !text.endsWith(" BC");
        return dialect.literal(column, needsOffset ? column.comparand(text, TargetType.Base.TIMESTAMPTZ) : text);
    }

    /** A condition that an index on the column can serve. */
    public String compared(SourceColumn column, String operator, String text) {
        String literal = literal(column, text);
        return shifts(column)
                ? dialect.zones().compared(column, operator, literal)
                : String.join(" ", column.sql(), operator, literal);
    }

    public String comparedWithNow(SourceColumn column, String operator) {
        return shifts(column)
                ? dialect.zones().comparedWithNow(column, operator)
                : String.join(" ", column.sql(), operator, "CURRENT_TIMESTAMP(6)");
    }
}
