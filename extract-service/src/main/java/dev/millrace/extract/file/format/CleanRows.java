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
 * Passes on the leading rows of a CSV file that are already spelled as datasets store them, without making a string of
 * any cell. It judges nothing: from the first row that is at all unusual, it leaves the rest to the parser.
 */
final class CleanRows {
    /** Less than the limit of a cell, so a row that fits a block needs no check of its size. */
    private static final int BLOCK_BYTES = 256 * 1024;

    private static final int UNUSUAL = -1;
    private static final byte COMMA = 1;
    private static final byte SPECIAL = 2;
    private static final byte[] KINDS = kinds();

    private final InputStream in;
    private final int commas;
    private final byte[] header;
    private final byte[] block = new byte[BLOCK_BYTES];
    private final CharBuffer decoded = CharBuffer.allocate(BLOCK_BYTES);
    private int position;
    private int limit;
    private long rows;

    /** @param in UTF-8, from the line after the header */
    CleanRows(InputStream in, List<String> headerCells) {
        this.in = in;
        commas = headerCells.size() - 1;
        header = RowWriter.line(headerCells).getBytes(UTF_8);
    }

    /** Gives the number of rows, each of which was one line. */
    long copyTo(OutputStream out) throws IOException {
        int end;
        do {
            refill();
            end = endOfCandidates();
            out.write(block, 0, takeRows(end));
        } while (end > 0 && position == end);
        return rows;
    }

    /** What has not been copied. */
    InputStream rest() {
        return new SequenceInputStream(new ByteArrayInputStream(block, position, limit - position), in);
    }

    private void refill() throws IOException {
        int left = limit - position;
        System.arraycopy(block, position, block, 0, left);
        position = 0;
        limit = left + in.readNBytes(block, left, BLOCK_BYTES - left);
    }

    /** Takes in the lines that are valid UTF-8, but for the last with a value: the parser should see a file's last row. */
    private int endOfCandidates() {
        ByteBuffer bytes = ByteBuffer.wrap(block, 0, limit);
        UTF_8.newDecoder().decode(bytes, decoded.clear(), false);
        int end = bytes.position();
        while (end > 0 && "\r\n,".indexOf(block[end - 1]) >= 0) {
            end--;
        }
        while (end > 0 && block[end - 1] != '\n') {
            end--;
        }
        return end;
    }

    /** Gathers clean rows at the start of the block, without their carriage returns, and gives their size. */
    private int takeRows(int end) {
        int size = 0;
        while (position < end) {
            int lineBreak = endOfCleanRow(position);
            int length = lineBreak - position;
            if (length <= commas || Arrays.equals(block, position, lineBreak, header, 0, header.length - 1)) {
                break;
            }
            if (size != position) {
                System.arraycopy(block, position, block, size, length);
            }
            position = lineBreak + (block[lineBreak] == '\r' ? 2 : 1);
            size += length;
            block[size++] = '\n';
            rows++;
        }
        return size;
    }

    /** No bounds are checked here, since every scan stops at the line feed that is known to follow. */
    private int endOfCleanRow(int start) {
        int found = 0;
        int at = start;
        while (at != UNUSUAL) {
            for (int kind = KINDS[block[at] & 0xff]; kind != SPECIAL; kind = KINDS[block[++at] & 0xff]) {
                found += kind;
            }
            if (isLineBreak(at)) {
                return found == commas ? at : UNUSUAL;
            }
            at = switch (block[at]) {
                case '"' -> at == start || block[at - 1] == ',' ? afterQuotedCell(at) : UNUSUAL;
                case '\\' -> block[at + 1] == '.' ? UNUSUAL : at + 1;
                default -> UNUSUAL;
            };
        }
        return UNUSUAL;
    }

    private int afterQuotedCell(int opening) {
        boolean needsQuotes = false;
        for (int at = opening + 1; block[at] != '\n' && block[at] != '\r' && block[at] != 0; at++) {
            if (block[at] == '"' && block[++at] != '"') {
                boolean empty = at == opening + 2;
                return (needsQuotes || empty) && (block[at] == ',' || isLineBreak(at)) ? at : UNUSUAL;
            }
            needsQuotes |= block[at] == ',' || block[at] == '"';
        }
        return UNUSUAL;
    }

    private boolean isLineBreak(int at) {
        return block[at] == '\n' || (block[at] == '\r' && block[at + 1] == '\n');
    }

    private static byte[] kinds() {
        byte[] kinds = new byte[256];
        kinds[','] = COMMA;
        "\n\r\"\\\0".chars().forEach(special -> kinds[special] = SPECIAL);
        return kinds;
    }
}
