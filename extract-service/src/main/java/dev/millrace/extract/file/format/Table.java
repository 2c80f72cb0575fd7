package dev.millrace.extract.file.format;

import dev.millrace.model.dataset.Dataset;
import java.util.List;
import java.util.stream.Stream;

/**
 * What one file, or one entry of an archive, holds.
 *
 * @param partitions what its folders say of all its rows
 */
public record Table(Origin origin, Dataset dataset, long skippedLines, List<String> notes, List<Partition> partitions) {
    /** The type of a column that can hold only null. It takes that of the files that it is stacked with. */
    public static final String NO_TYPE = "unknown";

    Table(Origin origin, Dataset dataset, long skippedLines, List<String> notes) {
        this(origin, dataset, skippedLines, notes, List.of());
    }

    Table(Origin origin, Dataset dataset) {
        this(origin, dataset, 0, List.of());
    }

    /** A file that has neither rows nor columns. */
    static Table empty(Origin origin) {
        return new Table(origin, new Dataset(List.of(), List.of()));
    }

    /** The same, below further folders. */
    Table below(List<Partition> outer) {
        return new Table(
                origin,
                dataset,
                skippedLines,
                notes,
                Stream.concat(outer.stream(), partitions.stream()).distinct().toList());
    }
}
