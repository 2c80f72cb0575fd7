package dev.millrace.store;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;

/** Brings a file of rows into the datasets' dialect, if it differs only by quoting more cells than need it. */
public final class NeedlessQuotes {
    private static final int BUFFER_BYTES = 128 * 1024;
    private static final int END_OF_COPY = '\\' << Byte.SIZE | '.';

    private final InputStream scanned;
    private final OutputStream out;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private long copied;

    /** Where the quoted cell that is being read starts; negative between such cells. */
    private long opening = -1;

    private boolean afterQuote;
    private boolean needed;
    private int lastTwoBytes;

    private NeedlessQuotes(InputStream scanned, OutputStream out) {
        this.scanned = scanned;
        this.out = out;
    }

    /** A cell can have any length, so one stream reads ahead to judge it and another follows to copy it. */
    public static void copyWithout(IOSupplier<InputStream> file, OutputStream out) throws IOException {
        try (InputStream ahead = file.get();
                InputStream behind = file.get()) {
            new NeedlessQuotes(new BufferedInputStream(behind, BUFFER_BYTES), out).copy(ahead);
        }
    }

    private void copy(InputStream ahead) throws IOException {
        byte[] block = new byte[BUFFER_BYTES];
        long offset = 0;
        for (int length = ahead.read(block); length >= 0; length = ahead.read(block)) {
            scan(block, length, offset);
            offset += length;
            copyUpTo(opening < 0 ? offset : opening);
        }
        copyUpTo(offset);
    }

    private void scan(byte[] block, int length, long offset) throws IOException {
        for (int at = 0; at < length; at++) {
            if (opening >= 0) {
                takeQuoted(block[at], offset + at);
            } else {
                at = nextQuote(block, at, length);
                opening = at < length ? offset + at : -1;
            }
        }
    }

    private static int nextQuote(byte[] block, int start, int end) {
        int at = start;
        while (at + Long.BYTES <= end && EightBytes.matches(EightBytes.at(block, at), '"') == 0) {
            at += Long.BYTES;
        }
        for (; at < end; at++) {
            if (block[at] == '"') {
                return at;
            }
        }
        return end;
    }

    private void takeQuoted(byte each, long position) throws IOException {
        if (each == '"') {
            needed |= afterQuote;
            afterQuote = !afterQuote;
        } else if (afterQuote) {
            endCell(position - 1);
        } else {
            needed |= each == ',' || each == '\n' || each == '\r';
            lastTwoBytes = (lastTwoBytes << Byte.SIZE | (each & 0xff)) & 0xffff;
        }
    }

    private void endCell(long closing) throws IOException {
        long length = closing - opening - 1;
        if (!needed && length > 0 && !(length == 2 && lastTwoBytes == END_OF_COPY)) {
            cut(opening);
            cut(closing);
        }
        opening = -1;
        afterQuote = false;
        needed = false;
    }

    private void cut(long position) throws IOException {
        copyUpTo(position);
        scanned.skipNBytes(1);
        copied++;
    }

    private void copyUpTo(long position) throws IOException {
        copied += IOUtils.copyLarge(scanned, out, 0, position - copied, buffer);
    }
}
