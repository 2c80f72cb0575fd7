package dev.millrace.lookup.index;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows of text in about the space of their CSV. A value is its UTF-8 bytes after a varint of its length plus one, where zero
 * stands for null. A row lies within one page and is known by its address, which grows with the row's position.
 */
final class PackedRows {
    /** A page stays below the size at which the garbage collector stops moving an array. */
    private static final int PAGE_BITS = 18;

    private static final int PAGE_SIZE = 1 << PAGE_BITS;

    private final byte[][] pages;
    private final int columns;
    private final int count;

    private PackedRows(Builder built) {
        pages = built.pages.toArray(byte[][]::new);
        columns = built.columns;
        count = built.count;
    }

    int columns() {
        return columns;
    }

    int count() {
        return count;
    }

    /** Every address is below this. */
    int addressLimit() {
        return pages.length << PAGE_BITS;
    }

    /** The address of each row, in order. */
    int[] addresses() {
        int[] addresses = new int[count];
        Cell last = new Cell();
        int row = 0;
        for (int page = 0; page < pages.length; page++) {
            for (int offset = 0; offset < pages[page].length; offset = last.end()) {
                addresses[row++] = page << PAGE_BITS | offset;
                last.moveTo(pages[page], offset, columns - 1);
            }
        }
        return addresses;
    }

    Cell read(int address, int column, Cell cell) {
        return cell.moveTo(pages[address >>> PAGE_BITS], address & (PAGE_SIZE - 1), column);
    }

    /** Reads from the two cache lines that a row most likely starts in. The result means nothing. */
    int touch(int address) {
        byte[] page = pages[address >>> PAGE_BITS];
        int offset = address & (PAGE_SIZE - 1);
        return page[offset] + page[Math.min(offset + 48, page.length - 1)];
    }

    /** Takes values row by row, left to right. */
    static final class Builder {
        private static final int LONGEST_HEADER = 5;

        private final int columns;
        private final List<byte[]> pages = new ArrayList<>();
        private byte[] page = new byte[4096];
        private int rowStart;
        private int position;
        private int column;
        private int count;
        private long bytes;

        Builder(int columns) {
            this.columns = columns;
        }

        void add(byte @Nullable [] value) {
            int length = value == null ? 0 : value.length;
            if (position + LONGEST_HEADER + length > page.length) {
                page = Arrays.copyOf(page, Math.max(2 * page.length, position + LONGEST_HEADER + length));
            }
            int header = value == null ? 0 : length + 1;
            for (; header > 0x7F; header >>>= 7) {
                page[position++] = (byte) (header | 0x80);
            }
            page[position++] = (byte) header;
            if (value != null) {
                System.arraycopy(value, 0, page, position, length);
                position += length;
            }
            if (++column == columns) {
                endRow();
            }
        }

        /** Only a row's start must be addressable, so the last row of a page may run past the page size. */
        private void endRow() {
            bytes += position - rowStart;
            count++;
            column = 0;
            if (position >= PAGE_SIZE) {
                endPage();
            }
            rowStart = position;
        }

        private void endPage() {
            pages.add(Arrays.copyOf(page, position));
            position = 0;
        }

        int columns() {
            return columns;
        }

        long bytes() {
            return bytes;
        }

        PackedRows build() {
            endPage();
            return new PackedRows(this);
        }
    }
}
