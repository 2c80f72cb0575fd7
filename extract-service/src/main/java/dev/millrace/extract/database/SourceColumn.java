package dev.millrace.extract.database;

import dev.millrace.model.dataset.Column;
import org.jspecify.annotations.Nullable;

/**
 * A column of a source table.
 *
 * @param sql how a statement that reads the table refers to it
 * @param spelled the SQL that {@link Dialect#read} turns into its published spelling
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

    public Column column() {
        return new Column(name, type);
    }
}
