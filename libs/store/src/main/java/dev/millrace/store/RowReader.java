package dev.millrace.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Reads rows in the datasets' CSV dialect, once. Each row is a new array, in which a null cell is null. */
public final class RowReader implements Iterable<@Nullable String[]>, AutoCloseable {
    private static final int MAX_CELL_CHARS = 128 * 1024 * 1024;

    private final CsvReader<String[]> csv;

    public RowReader(InputStream in, int columns) {
        csv = CsvReader.builder()
                .skipEmptyLines(false)
                .maxBufferSize(MAX_CELL_CHARS)
                .build(new Cells(columns), in, UTF_8);
    }

    @Override
    public Iterator<@Nullable String[]> iterator() {
        return csv.iterator();
    }

    @Override
    public void close() {
        try {
            csv.close();
        } catch (IOException e) {
            throw Failure.of(e);
        }
    }

    private static final class Cells extends AbstractBaseCsvCallbackHandler<String[]> {
        private String[] row;

        Cells(int columns) {
            row = new String[columns];
        }

        @Override
        protected void handleBegin(long line) {
            row = new String[row.length];
        }

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
            if (length > 0 || quoted) {
                row[index] = new String(buffer, offset, length);
            }
        }

        @Override
        protected String[] buildRecord() {
            return row;
        }
    }
}
