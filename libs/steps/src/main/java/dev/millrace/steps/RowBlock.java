package dev.millrace.steps;

import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Some stored rows under a {@link Glance}: measures their numbers and hashes their keys. */
final class RowBlock {
    static final int NOT_PLAIN = Integer.MAX_VALUE;

    private static final int MOST_DIGITS = 18;
    private static final long ODD = 0x9E3779B97F4A7C15L;

    private final byte[] bytes;
    private final boolean[] isKey;
    private final @Nullable Fingerprints keys;
    private final int[] whole;
    private final int[] fraction;
    private final long[] hashes = new long[2048];
    private int hashed;

    /** By cell, the most digits before the point, or {@link #NOT_PLAIN}, and after it. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Findings(long rows, int[] whole, int[] fraction) {
        boolean hasPlainColumn() {
            return Arrays.stream(whole).anyMatch(digits -> digits != NOT_PLAIN);
        }
    }

    RowBlock(byte[] bytes, boolean[] isNumber, boolean[] isKey, @Nullable Fingerprints keys) {
        this.bytes = bytes;
        this.isKey = isKey;
        this.keys = keys;
        whole = new int[isNumber.length];
        fraction = new int[isNumber.length];
        Arrays.setAll(whole, cell -> isNumber[cell] ? 0 : NOT_PLAIN);
    }

    /** Reads the whole rows that start before {@code limit}, or gives nothing if one takes several lines or is cut off. */
    Optional<Findings> read(boolean skipFirstLine, int limit) {
        // A line feed ends every scan below, so those need no other bound.
        int end = bytes.length;
        while (end > 0 && bytes[end - 1] != '\n') {
            end--;
        }
        int at = 0;
        while (skipFirstLine && at < end && (at == 0 || bytes[at - 1] != '\n')) {
            at++;
        }
        long rows = 0;
        for (; at < Math.min(end, limit); rows++) {
            at = takeRow(at);
            if (at < 0) {
                return Optional.empty();
            }
        }
        handOverHashes();
        boolean isCutOff = at < Math.min(limit, bytes.length);
        return isCutOff ? Optional.empty() : Optional.of(new Findings(rows, whole, fraction));
    }

    /** Gives the start of the next row, or -1. */
    private int takeRow(int start) {
        int at = start;
        long hash = 0;
        for (int cell = 0; cell < whole.length; cell++) {
            int end = whole[cell] == NOT_PLAIN ? endOfCell(at) : endOfNumber(cell, at);
            if (end < 0 || (bytes[end] == '\n') != (cell == whole.length - 1)) {
                return -1;
            }
            if (isKey[cell]) {
                hash = mix(hash, at, end);
            }
            at = end + 1;
        }
        hashes[hashed++] = hash;
        if (hashed == hashes.length) {
            handOverHashes();
        }
        return at;
    }

    private void handOverHashes() {
        if (keys != null) {
            keys.addAll(hashes, hashed);
        }
        hashed = 0;
    }

    /** Gives -1 if the line ends within quotes. */
    private int endOfCell(int start) {
        boolean quoted = false;
        int at = start;
        for (; bytes[at] != '\n' && (quoted || bytes[at] != ','); at++) {
            quoted ^= bytes[at] == '"';
        }
        return quoted ? -1 : at;
    }

    private int endOfNumber(int cell, int start) {
        int first = bytes[start] == '-' ? start + 1 : start;
        int point = afterDigits(first);
        int end = bytes[point] == '.' ? afterDigits(point + 1) : point;
        boolean isNumber = point > first && end != point + 1 && end - first <= MOST_DIGITS;
        if ((!isNumber && end > start) || (bytes[end] != ',' && bytes[end] != '\n')) {
            whole[cell] = NOT_PLAIN;
            return endOfCell(start);
        }
        while (first < point && bytes[first] == '0') {
            first++;
        }
        whole[cell] = Math.max(whole[cell], point - first);
        fraction[cell] = Math.max(fraction[cell], end - point - 1);
        return end;
    }

    private int afterDigits(int start) {
        int at = start;
        while (bytes[at] >= '0' && bytes[at] <= '9') {
            at++;
        }
        return at;
    }

    /** Quotes are left out, so that equal values hash alike however they are spelled. */
    private long mix(long earlier, int start, int end) {
        long hash = earlier;
        for (int at = start; at < end; at++) {
            hash = bytes[at] == '"' ? hash : (hash + bytes[at]) * ODD;
        }
        return (hash ^ (hash >>> Integer.SIZE)) * ODD + 1;
    }
}
