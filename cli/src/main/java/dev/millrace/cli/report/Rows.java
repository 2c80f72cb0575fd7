package dev.millrace.cli.report;

import dev.millrace.model.dataset.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows as {@code /sql} and {@code /preview} give them. */
public record Rows(List<Column> columns, List<List<@Nullable String>> rows, boolean truncated) {

    /** A null shows as nothing, and the empty string as two quotes. */
    @Override
    public String toString() {
        TextTable table = new TextTable(columns.stream().map(Column::name).toArray(String[]::new));
        rows.forEach(row -> table.add(row.stream().map(Rows::cell).toArray(String[]::new)));
        return table + (truncated ? "\n(more rows follow)" : "");
    }

    public static String cell(@Nullable String value) {
        if (value == null) {
            return "";
        }
        return value.isEmpty() ? "\"\"" : value;
    }
}
