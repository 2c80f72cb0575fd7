package dev.millrace.steps;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The files that still hold a relation's rows.
 *
 * @param width the number of cells in a stored row
 * @param cells for the SQL of each field that no step has changed, its place in a stored row
 */
record StoredRows(List<Path> files, long rows, int width, Map<String, Integer> cells) {
    static final StoredRows NONE = new StoredRows(List.of(), 0, 0, Map.of());

    static StoredRows of(List<Path> files, long rows, int width) {
        return new StoredRows(
                files,
                rows,
                width,
                IntStream.range(0, width).boxed().collect(Collectors.toMap(at -> "c" + at, at -> at)));
    }

    /** For the relation that has these fields. */
    StoredRows select(List<Field> fields) {
        return new StoredRows(
                files,
                rows,
                width,
                IntStream.range(0, fields.size())
                        .filter(at -> cells.containsKey(fields.get(at).sql()))
                        .boxed()
                        .collect(Collectors.toMap(
                                at -> "c" + at, at -> cells.get(fields.get(at).sql()))));
    }
}
