package dev.millrace.formats;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.publish.Format;
import dev.millrace.model.stage.Execution;
import dev.millrace.store.Datasets;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A format in which any run of rows is a document of its own. */
public sealed interface BatchFormat extends FileFormat, Format.Batched permits CsvFormat, JsonFormat, JsonlFormat {
    /** Writes the rows as a whole document, and leaves {@code out} open. */
    void writeBatch(String name, List<Column> columns, Iterator<@Nullable String[]> rows, OutputStream out)
            throws IOException;

    @Override
    default void write(String name, Dataset dataset, Datasets datasets, Execution execution, OutputStream out)
            throws IOException {
        try (ReadAhead rows = new ReadAhead(datasets.rows(dataset))) {
            writeBatch(name, dataset.columns(), rows, out);
        }
    }
}
