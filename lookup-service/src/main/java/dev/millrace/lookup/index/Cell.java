package dev.millrace.lookup.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A window on one value of {@link PackedRows}. It is moved from value to value, so that reading allocates nothing. */
final class Cell {
    private byte[] bytes = {};
    private int start;
    private int length;

    /** Moves to a column of the row that starts at {@code offset} in {@code page}. */
    Cell moveTo(byte[] page, int offset, int column) {
        bytes = page;
        start = offset;
        length = 0;
        for (int i = 0; i <= column; i++) {
            readNext();
        }
        return this;
    }

    private void readNext() {
        int position = end();
        int header = 0;
        int shift = 0;
        byte next;
        do {
            next = bytes[position++];
            header |= (next & 0x7F) << shift;
            shift += 7;
        } while (next < 0);
        start = position;
        length = header - 1;
    }

    int end() {
        return start + Math.max(length, 0);
    }

    boolean isNull() {
        return length < 0;
    }

    /** As in SQL, a null equals nothing. */
    boolean matches(Cell other) {
        return !isNull()
                && length == other.length
                && Arrays.equals(bytes, start, end(), other.bytes, other.start, other.end());
    }

    /** Adds this value to an FNV-1a hash. */
    long addTo(long hash) {
        long sum = hash + length;
        for (int i = start, end = end(); i < end; i++) {
            sum = (sum ^ bytes[i]) * 0x100000001B3L;
        }
        return sum;
    }

    @Nullable
    String text() {
        return isNull() ? null : new String(bytes, start, length, UTF_8);
    }

    void writeTo(JsonGenerator json) throws IOException {
        if (isNull()) {
            json.writeNull();
        } else {
            json.writeUTF8String(bytes, start, length);
        }
    }
}
