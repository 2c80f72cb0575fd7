package dev.millrace.config.console.authoring;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.query.Input;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that SQL can read.
 *
 * @param columns none if they are not known before a job has run
 * @param stream for a subscription's dataset, the input that would read its latest stream
 */
public record SqlTable(
        String name,
        String group,
        List<Column> columns,
        @Nullable Input stream) {
    List<String> columnNames() {
        return columns.stream().map(Column::name).toList();
    }

    /** For completion. */
    static List<String> words(List<SqlTable> tables) {
        return tables.stream()
                .flatMap(table -> Stream.concat(Stream.of(table.name()), table.columnNames().stream()))
                .distinct()
                .toList();
    }
}
