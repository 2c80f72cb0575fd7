package dev.millrace.model.dataset;

import static dev.millrace.model.json.Fields.listOf;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Rows that stages hand on. The parts hold them in order, with no header, in PostgreSQL's CSV dialect and with each
 * value spelled as it is published. So a header and the parts' bytes are the default CSV file.
 */
public record Dataset(List<Column> columns, List<Part> parts) {
    public Dataset {
        columns = listOf(columns);
        parts = listOf(parts);
    }

    public List<String> columnNames() {
        return columns.stream().map(Column::name).toList();
    }

    /** The same rows under other column names. */
    public Dataset named(List<String> names) {
        return new Dataset(
                IntStream.range(0, columns.size())
                        .mapToObj(index -> columns.get(index).named(names.get(index)))
                        .toList(),
                parts);
    }

    public long rows() {
        return parts.stream().mapToLong(Part::rows).sum();
    }

    public long bytes() {
        return parts.stream().mapToLong(Part::bytes).sum();
    }

    /** Where a column stands, whatever its letter case; -1 if there is none. */
    public int indexOf(String name) {
        int exact = columnNames().indexOf(name);
        return exact >= 0
                ? exact
                : IntStream.range(0, columns.size())
                        .filter(index -> columns.get(index).name().equalsIgnoreCase(name))
                        .findFirst()
                        .orElse(-1);
    }
}
