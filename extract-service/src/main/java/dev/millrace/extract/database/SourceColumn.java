package dev.millrace.extract.database;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.extract.Conversions;
import dev.millrace.model.extract.TargetType;
import dev.millrace.model.failure.Failure;
import org.jspecify.annotations.Nullable;

/**
 * A column of a source table.
 *
 * @param sql how a statement that reads the table refers to it
 * @param spelled the SQL that {@link Dialect#read} turns into its published spelling, in a session that is in UTC
 * @param type the PostgreSQL type that holds all its values
 * @param generated whether the source fills it when a writer does not
 * @param collation of a text, where the source can't compare two that differ in it
 */
public record SourceColumn(
        String name,
        String sql,
        String spelled,
        String type,
        boolean generated,
        @Nullable String collation) {
    public ValueKind kind() {
        return ValueKind.of(type);
    }

    /** A text that the column is compared with, spelled as a value of that type. It fails if it is none. */
    public String comparand(String text, TargetType.Base base) {
        try {
            return Conversions.convert(text, TargetType.of(base));
        } catch (IllegalArgumentException e) {
            throw new Failure(
                    SourceError.INVALID_OPTION,
                    "'%s' can't be compared with column '%s'; give a value of type %s".formatted(text, name, type),
                    e);
        }
    }

    public Column column() {
        return new Column(name, type);
    }
}
