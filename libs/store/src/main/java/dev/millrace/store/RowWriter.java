package dev.millrace.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows in the datasets' CSV dialect: null is empty, the empty string is {@code ""}, and quotes stand only where needed. */
public final class RowWriter implements Closeable {
    private static final QuoteStrategy AS_POSTGRES = new QuoteStrategy() {
        @Override
        public boolean quoteEmpty(int line, int field) {
            return true;
        }

        /** Alone on a line and unquoted, this would end a COPY. */
        @Override
        public boolean quoteValue(int line, int field, String value) {
            return value.equals("\\.");
        }
    };

    private final CsvWriter csv;
    private long rows;

    public RowWriter(OutputStream out) {
        // FastCSV quotes a row that starts with the comment character, so it gets one that text does not start with.
        csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .commentCharacter('\0')
                .quoteStrategy(AS_POSTGRES)
                .bufferSize(64 * 1024)
                .build(out, UTF_8);
    }

    /** One row as text, with its line break. */
    public static String line(List<String> cells) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (RowWriter writer = new RowWriter(out)) {
            writer.write(cells.toArray(String[]::new));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString(UTF_8);
    }

    public void write(@Nullable String... cells) {
        csv.writeRecord(cells);
        rows++;
    }

    public long rows() {
        return rows;
    }

    @Override
    public void close() throws IOException {
        csv.close();
    }
}
