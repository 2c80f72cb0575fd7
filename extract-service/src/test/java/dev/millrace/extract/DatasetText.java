package dev.millrace.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.store.Datasets;
import dev.millrace.store.RowWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

public final class DatasetText {
    private DatasetText() {}

    /** The dataset as the default CSV file. */
    public static String csv(Datasets datasets, Dataset dataset) {
        try (InputStream rows = datasets.open(dataset.parts())) {
            return RowWriter.line(dataset.columnNames()) + new String(rows.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
