package dev.millrace.extract.file.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.store.RowWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Respells the leading rows of a CSV file as datasets store them, without making a string of any cell. It judges nothing:
 * from the first row that is at all unusual, it leaves the rest to the parser.
 */
final class CleanRows {
    /** Less than the limit of a cell, so a row that fits a block needs no check of its size. */
    private static final int BLOCK_BYTES = 256 * 1024;

    private final InputStream in;
    private final byte delimiter;
    private final int width;
    private final byte[] header;

    /** The bytes that end or interrupt a cell without quotes. */
    private final boolean[] special = new boolean[256];

    private final byte[] block;
    private final CharBuffer decoded;
    private int position;
    private int limit;

    /** At worst a comma and a delimiter gain two quotes. */
    private final byte[] stored;

    private int size;
    private long rows;
    private long lines;

    /**
     * @param in UTF-8, from the line after the header
     * @param delimiter an ASCII character
     * @param sizeHint how much of the file has been seen, so that a small one gets small buffers
     */
    CleanRows(InputStream in, char delimiter, List<String> headerCells, int sizeHint) {
        block = new byte[Math.min(BLOCK_BYTES, sizeHint)];
        decoded = CharBuffer.allocate(block.length);
        stored = new byte[2 * block.length];
        this.in = in;
        this.delimiter = (byte) delimiter;
        width = headerCells.size();
        header = RowWriter.line(headerCells).getBytes(UTF_8);
        (delimiter + ",\n\r\"\0").chars().forEach(each -> special[each] = true);
    }

    /** Gives the number of rows. */
    long copyTo(OutputStream out) throws IOException {
        do {
            refill();
            takeRows(endOfCandidates());
            out.write(stored, 0, size);
        } while (size > 0);
        return rows;
    }

    /** How many lines the copied rows took. */
    long lines() {
        return lines;
    }

    /** What has not been copied. */
    InputStream rest() {
        return new SequenceInputStream(new ByteArrayInputStream(block, position, limit - position), in);
    }

    private void refill() throws IOException {
        int left = limit - position;
        System.arraycopy(block, position, block, 0, left);
        position = 0;
        size = 0;
        limit = left + in.readNBytes(block, left, block.length - left);
    }

    /** Takes in the lines that are valid UTF-8, but for the last few with a value: the parser should see how a file ends. */
    private int endOfCandidates() {
        ByteBuffer bytes = ByteBuffer.wrap(block, 0, limit);
        UTF_8.newDecoder().decode(bytes, decoded.clear(), false);
        int end = bytes.position();
        for (int row = 0; row < Oddities.LAST_ROWS; row++) {
            while (end > 0 && (block[end - 1] == '\r' || block[end - 1] == '\n' || block[end - 1] == delimiter)) {
                end--;
            }
            while (end > 0 && block[end - 1] != '\n') {
                end--;
            }
        }
        return end;
    }

    private void takeRows(int end) {
        while (position < end) {
            int start = position;
            int storedStart = size;
            long linesBefore = lines;
            if (!takeRow(end)
                    || size - storedStart == width
                    || Arrays.equals(stored, storedStart, size, header, 0, header.length)) {
                position = start;
                size = storedStart;
                lines = linesBefore;
                return;
            }
            rows++;
        }
    }

    private boolean takeRow(int end) {
        for (int cell = 1; cell < width; cell++) {
            if (!takeCell(end) || block[position++] != delimiter) {
                return false;
            }
            stored[size++] = ',';
        }
        if (!takeCell(end)) {
            return false;
        }
        position += block[position] == '\r' ? 1 : 0;
        stored[size++] = '\n';
        lines++;
        return block[position++] == '\n';
    }

    private boolean takeCell(int end) {
        int start = size;
        if (block[position] != '"') {
            takeBare();
        } else if (!takeQuoted(end)) {
            return false;
        }
        return size - start != 2 || stored[start] != '\\' || stored[start + 1] != '.';
    }

    /** No bounds are checked here, since the scan stops at the line feed that is known to follow. */
    private void takeBare() {
        int start = position;
        int at = afterOrdinary(start);
        boolean needsQuotes = false;
        while (block[at] == ',' && delimiter != ',') {
            needsQuotes = true;
            at = afterOrdinary(at + 1);
        }
        store(start, at, needsQuotes);
        position = at;
    }

    private boolean takeQuoted(int end) {
        int start = position + 1;
        boolean needsQuotes = false;
        for (int at = start; at < end; at++) {
            byte each = block[at];
            if (!special[each & 0xff]) {
                continue;
            }
            if (each == '"' && block[++at] != '"') {
                store(start, at - 1, needsQuotes || at - 1 == start);
                position = at;
                return true;
            }
            if (each == 0 || (each == '\r' && block[at + 1] != '\n')) {
                return false;
            }
            lines += each == '\n' ? 1 : 0;
            needsQuotes |= each != delimiter || each == ',';
        }
        return false;
    }

    private int afterOrdinary(int start) {
        int at = start;
        while (!special[block[at] & 0xff]) {
            at++;
        }
        return at;
    }

    private void store(int start, int end, boolean inQuotes) {
        if (inQuotes) {
            stored[size++] = '"';
        }
        System.arraycopy(block, start, stored, size, end - start);
        size += end - start;
        if (inQuotes) {
            stored[size++] = '"';
        }
    }
}
