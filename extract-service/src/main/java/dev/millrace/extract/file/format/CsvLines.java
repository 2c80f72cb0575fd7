package dev.millrace.extract.file.format;

import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.millrace.model.extract.SourceFormat;
import dev.millrace.model.failure.Failure;
import java.io.Reader;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The records of CSV text, blank ones too. An unquoted empty cell is null. */
final class CsvLines implements Iterator<Line> {
    private static final char NO_QUOTE = '\uFFFF';

    private final Origin origin;
    private final boolean stripped;
    private final String quote;
    private final Cells cells;
    private final Iterator<Line> records;

    /**
     * @param stripped whether the spaces around a cell without quotes are padding
     * @param linesBefore the lines of the file that precede the text
     */
    CsvLines(Origin origin, Reader text, String delimiter, boolean stripped, SourceFormat format, long linesBefore) {
        this.origin = origin;
        quote = requireNonNullElse(format.quote(), "\"");
        boolean padded = format.delimiter() == null && delimiter.endsWith(" ") && !quote.isEmpty();
        this.stripped = stripped;

        cells = new Cells(linesBefore, padded ? delimiter.strip() + quote : null);
        CsvReader<Line> csv = CsvReader.builder()
                .fieldSeparator(delimiter)
                .quoteCharacter(quote.isEmpty() ? NO_QUOTE : quote.charAt(0))
                .allowUnclosedQuote(false)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(2 * Limits.CELL_CHARS + 64 * 1024)
                .build(cells, text);
        try {
            csv.skipLines(requireNonNullElse(format.skipRows(), 0));
        } catch (CsvParseException e) {
            throw origin.failure(
                    FileError.EMPTY_FILE, "it has fewer lines than format.skipRows leaves out; lower that");
        }
        records = csv.iterator();
    }

    @Override
    public boolean hasNext() {
        try {
            return records.hasNext();
        } catch (CsvParseException e) {
            if (e.getCause() instanceof CsvParseException reason) {
                throw explain(String.valueOf(reason.getMessage()));
            }
            throw Failure.of(e);
        }
    }

    @Override
    public Line next() {
        return records.next();
    }

    /** FastCSV has one exception for all causes, and its messages quote the data. */
    private Failure explain(String reason) {
        if (reason.contains("buffer size")) {
            return Limits.tooLong(origin, cells.line());
        }
        String problem = reason.startsWith("Unclosed")
                ? "a quote is never closed; close it"
                : "text follows a closing quote; double the quotes within a quoted value";
        return origin.failure(
                FileError.MALFORMED_RECORD,
                cells.line(),
                problem + ", or set format.quote to \"\" if quotes have no meaning in this file");
    }

    private final class Cells extends AbstractBaseCsvCallbackHandler<Line> {
        private final long linesBefore;
        private final @Nullable String unpaddedQuote;
        /** One more than is allowed, so that a line with too many cells still shows as such. */
        private final @Nullable String[] row = new String[Limits.COLUMNS + 1];

        private long chars;

        /** @param unpaddedQuote how a quoted value would start if the space after each delimiter was guessed wrongly */
        Cells(long linesBefore, @Nullable String unpaddedQuote) {
            this.unpaddedQuote = unpaddedQuote;
            this.linesBefore = linesBefore;
        }

        long line() {
            return linesBefore + getStartingLineNumber();
        }

        @Override
        protected void handleBegin(long startingLine) {
            chars = 0;
            row[0] = null;
        }

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
            chars += length + 1;
            if (chars > Limits.ROW_CHARS + Limits.COLUMNS) {
                throw Limits.tooLong(origin, line());
            }
            String cell = length > 0 || quoted ? new String(buffer, offset, length) : null;
            if (index < row.length) {
                row[index] = cell == null || quoted ? cell : unpadded(cell);
            }
        }

        private @Nullable String unpadded(String bare) {
            String cell = stripped ? bare.strip() : bare;
            if ((unpaddedQuote != null && cell.contains(unpaddedQuote))
                    || (stripped && !quote.isEmpty() && cell.startsWith(quote))) {
                throw origin.failure(
                        FileError.AMBIGUOUS_FILE,
                        line(),
                        "a space follows some delimiters and not others, so it is not clear where this quoted value starts; make them alike, or set format.delimiter");
            }
            return cell.isEmpty() ? null : cell;
        }

        @Override
        protected Line buildRecord() {
            return new Line(line(), Arrays.copyOf(row, Math.min(getFieldCount(), row.length)));
        }
    }
}
