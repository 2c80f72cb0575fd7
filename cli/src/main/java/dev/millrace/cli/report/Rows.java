package dev.millrace.cli.report;

import dev.millrace.model.dataset.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows as {@code /sql} and {@code /preview} give them. */
public record Rows(List<Column> columns, List<List<@Nullable String>> rows) {
    public Rows first(int count) {
        return new Rows(columns, rows.stream().limit(Math.max(0, count)).toList());
    }

    /** A null shows as nothing, and the empty string as two quotes. */
    public TextTable table() {
        TextTable table = new TextTable(columns.stream().map(Column::name).toArray(String[]::new));
        rows.forEach(row -> table.add(row.stream().map(Rows::cell).toArray(String[]::new)));
        return table;
    }

    public static String cell(@Nullable String value) {
        if (value == null) {
            return "";
        }
        return value.isEmpty() ? "\"\"" : value;
    }
}
