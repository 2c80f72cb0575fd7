package dev.millrace.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Execution;
import dev.millrace.store.Datasets;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/** CSV in any spelling. A value is quoted where it could otherwise be misread, and a null never is. */
public record CsvFormat(
        @Nullable Boolean header,
        @Nullable String delimiter,
        @Nullable String quote,
        @Nullable Boolean quoteAll,
        @Nullable LineEnding lineEnding,
        @Nullable String encoding,
        @Nullable Boolean bom,
        @Nullable String nullAs)
        implements BatchFormat {
    private static final int FLUSH_CHARS = 32 * 1024;

    public CsvFormat {
        CsvOptions.of(delimiter, quote, quoteAll, lineEnding, encoding, bom, nullAs);
    }

    private CsvOptions options() {
        return CsvOptions.of(delimiter, quote, quoteAll, lineEnding, encoding, bom, nullAs);
    }

    @Override
    public String mediaType() {
        return "text/csv; charset=" + options().encoding().name();
    }

    @Override
    public Optional<String> prefixToStoredRows(String name, Dataset dataset) {
        return options().spellsRowsAsStored()
                ? Optional.of(new Lines(name, dataset.columns()).text.toString())
                : Optional.empty();
    }

    @Override
    public void write(String name, Dataset dataset, Datasets datasets, Execution execution, OutputStream out)
            throws IOException {
        Optional<String> prefix = prefixToStoredRows(name, dataset);
        if (prefix.isPresent()) {
            out.write(prefix.get().getBytes(UTF_8));
            datasets.copy(dataset.parts(), out);
        } else {
            BatchFormat.super.write(name, dataset, datasets, execution, out);
        }
    }

    @Override
    public void writeBatch(String name, List<Column> columns, Iterator<@Nullable String[]> rows, OutputStream out)
            throws IOException {
        Lines lines = new Lines(name, columns);
        try (Writer writer = new OutputStreamWriter(
                CloseShieldOutputStream.wrap(out), lines.options.encoding().newEncoder())) {
            while (rows.hasNext()) {
                lines.row++;
                lines.add(rows.next());
                if (lines.text.length() >= FLUSH_CHARS) {
                    writer.append(lines.text);
                    lines.text.setLength(0);
                }
            }
            writer.append(lines.text);
        }
    }

    /** The text that is still to be written. It starts with the byte order mark and the header. */
    private final class Lines {
        private final StringBuilder text = new StringBuilder();
        private final CsvOptions options = options();
        private final char delimiter = options.delimiter().charAt(0);
        private final boolean unicode = options.encoding().name().startsWith("UTF-");
        private final CharsetEncoder encoder = options.encoding().newEncoder();
        private final String quote = options.quote();
        private final String name;
        private final List<Column> columns;
        private long row;

        Lines(String name, List<Column> columns) {
            this.name = name;
            this.columns = columns;
            // Java's encoder for UTF-16 writes the mark itself.
            if (options.bom() && !options.encoding().equals(StandardCharsets.UTF_16)) {
                text.append(CsvOptions.BOM);
            }
            if (requireNonNullElse(header, true)) {
                add(columns.stream().map(Column::name).toArray(String[]::new));
            }
        }

        private void add(@Nullable String[] cells) {
            for (int column = 0; column < cells.length; column++) {
                if (column > 0) {
                    text.append(delimiter);
                }
                String value = cells[column];
                if (value == null) {
                    text.append(options.nullAs());
                } else {
                    add(value, column);
                }
            }
            text.append(options.lineEnding().text());
        }

        private void add(String value, int column) {
            boolean breaksRow = false;
            int bits = 0;
            for (int index = 0; index < value.length(); index++) {
                char each = value.charAt(index);
                breaksRow |= each == delimiter || each == '\n' || each == '\r';
                bits |= each;
            }
            if (!unicode && bits > 127 && !encoder.canEncode(value)) {
                throw unencodable(value, column);
            }
            if (quote.isEmpty()) {
                if (breaksRow) {
                    throw new Failure(
                            FormatError.VALUE_NEEDS_QUOTES,
                            place(column)
                                    + " holds the delimiter or a line break, and the format has no quote; set 'quote', or replace the character in a step");
                }
                text.append(value);
            } else if (value.contains(quote)) {
                text.append(quote).append(value.replace(quote, quote + quote)).append(quote);
            } else if (breaksRow || options.quoteAll() || value.equals(options.nullAs()) || isBlankLine(value)) {
                text.append(quote).append(value).append(quote);
            } else {
                text.append(value);
            }
        }

        /** Most readers drop such a line. */
        private boolean isBlankLine(String value) {
            return value.isEmpty() && columns.size() == 1;
        }

        private Failure unencodable(String value, int column) {
            int missing = value.codePoints()
                    .filter(each -> !encoder.canEncode(Character.toString(each)))
                    .findFirst()
                    .orElseThrow();
            return new Failure(
                    FormatError.CHARACTER_NOT_ENCODABLE,
                    "%s holds '%c' (U+%04X), which %s lacks; publish in UTF-8, or replace the character in a step"
                            .formatted(
                                    place(column),
                                    missing,
                                    missing,
                                    options.encoding().name()));
        }

        private String place(int column) {
            return "Column '%s' of '%s', in %s,"
                    .formatted(columns.get(column).name(), name, row == 0 ? "the header" : "row " + row);
        }
    }
}
