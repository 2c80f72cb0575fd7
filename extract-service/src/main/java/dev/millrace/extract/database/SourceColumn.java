package dev.millrace.extract.database;

import dev.millrace.model.dataset.Column;

/**
 * A column of a source table.
 *
 * @param sql how a statement that reads the table refers to it
 * @param spelled the SQL that {@link Dialect#read} turns into its published spelling
 * @param type the PostgreSQL type that holds all its values
 * @param generated whether the source fills it when a writer does not
 */
public record SourceColumn(String name, String sql, String spelled, String type, boolean generated) {
    public ValueKind kind() {
        return ValueKind.of(type);
    }

    public Column column() {
        return new Column(name, type);
    }
}
