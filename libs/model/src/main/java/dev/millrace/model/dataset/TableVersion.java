package dev.millrace.model.dataset;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One version of a lookup, custom or reporting table.
 *
 * @param name with its suffix
 * @param id a later version has a higher one
 * @param bytes the size of its rows as CSV; an estimate once rows have been merged in
 * @param keptWhenMasked if it holds opted-out records in clear, the columns of theirs that every reader may see
 * @param admission of the job that wrote it last; a merge keeps the id
 */
public record TableVersion(
        String name,
        long id,
        List<Column> columns,
        long rows,
        long bytes,
        @Nullable List<String> keptWhenMasked,
        long admission) {
    public List<String> columnNames() {
        return columns.stream().map(Column::name).toList();
    }

    /** Where a column stands, whatever its letter case; -1 if there is none. */
    public int indexOf(String column) {
        return new Dataset(columns, List.of()).indexOf(column);
    }
}
