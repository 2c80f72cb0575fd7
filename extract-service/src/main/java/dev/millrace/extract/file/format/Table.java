package dev.millrace.extract.file.format;

import dev.millrace.model.dataset.Dataset;
import java.util.List;

/** What one file, or one entry of an archive, holds. */
public record Table(Origin origin, Dataset dataset, long skippedLines, List<String> notes) {
    Table(Origin origin, Dataset dataset) {
        this(origin, dataset, 0, List.of());
    }
}
