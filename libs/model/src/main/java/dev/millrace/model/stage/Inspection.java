package dev.millrace.model.stage;

import static dev.millrace.model.json.Fields.listOf;

import dev.millrace.model.dataset.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answer to a connection test or a listing of tables. {@code hostKey} is the one that an SFTP server offers. */
public record Inspection(
        boolean ok, String message, @Nullable String hostKey, List<SourceTable> tables) {
    public Inspection {
        tables = listOf(tables);
    }

    public record SourceTable(@Nullable String schema, String name, List<Column> columns, List<String> key) {}
}
