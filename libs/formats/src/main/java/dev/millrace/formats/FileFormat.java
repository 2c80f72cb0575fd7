package dev.millrace.formats;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.json.Plugins;
import dev.millrace.model.publish.Format;
import dev.millrace.model.stage.Execution;
import dev.millrace.store.Datasets;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/**
 * An output format: a record whose name gives its {@code type}, whose components are its options, and whose constructor
 * checks them. It turns a dataset into a file's bytes. No value is changed or cut: one that the format can't hold is a
 * failure.
 */
// The bare annotation keeps the records from inheriting Format's reader, which calls theirs.
@JsonDeserialize
public sealed interface FileFormat extends Format permits BatchFormat, ParquetFormat, XlsxFormat {
    String mediaType();

    /** Streams the file, and leaves {@code out} open. */
    void write(String name, Dataset dataset, Datasets datasets, Execution execution, OutputStream out)
            throws IOException;

    /** Present if the file is just this text in UTF-8 and then the dataset's stored bytes, so it need not be written. */
    default Optional<String> prefixToStoredRows(String name, Dataset dataset) {
        return Optional.empty();
    }

    final class Provider implements Plugins {
        @Override
        public Class<?> sealedInterface() {
            return FileFormat.class;
        }
    }
}
