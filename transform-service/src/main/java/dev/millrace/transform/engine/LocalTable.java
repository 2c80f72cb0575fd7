package dev.millrace.transform.engine;

import dev.millrace.model.dataset.Column;
import dev.millrace.sql.TableReference;
import java.nio.file.Path;
import java.util.List;

/** A source as files that a child process can read, under physical names. */
public record LocalTable(String name, List<Column> columns, List<Path> files, long rows) {
    /** Whether the spaces at the end of its values are to go, since a {@code character(n)} compares without them. */
    public boolean isPadded(Column column) {
        return new TableReference(name).isTypedDataset() && column.type().matches("character\\(\\d+\\)");
    }
}
