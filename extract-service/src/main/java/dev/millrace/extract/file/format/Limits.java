package dev.millrace.extract.file.format;

import dev.millrace.model.failure.Failure;

/** The bounds that keep any file within a small heap. */
public final class Limits {
    static final int COLUMNS = 1_500;
    static final int CELL_CHARS = 1_000_000;
    static final int ROW_CHARS = 8_000_000;
    static final int JSON_DEPTH = 1_000;
    static final int SHARED_TEXT_MB = 64;

    private static final long ALWAYS_UNPACKED = 256L << 20;
    private static final long MOST_UNPACKED = 100L << 30;
    private static final int UNPACK_RATIO = 200;

    private Limits() {}

    public static void checkColumns(int columns, Origin origin, long line) {
        if (columns > COLUMNS) {
            throw origin.failure(
                    FileError.FILE_LIMIT_EXCEEDED,
                    line,
                    "there are more than %s columns; split the table, or check its line breaks".formatted(COLUMNS));
        }
    }

    static Failure tooLong(Origin origin, long line) {
        return origin.failure(
                FileError.FILE_LIMIT_EXCEEDED,
                line,
                "a cell may hold %s characters and a row %s; shorten it, or look for a quote that is never closed"
                        .formatted(CELL_CHARS, ROW_CHARS));
    }

    static Failure tooDeep(Origin origin, long line) {
        return origin.failure(
                FileError.FILE_LIMIT_EXCEEDED,
                line,
                "lists and objects nest more than %s levels deep; flatten them".formatted(JSON_DEPTH));
    }

    static void checkUnpacked(long unpacked, long packed, Origin origin) {
        if (unpacked > MOST_UNPACKED || unpacked > Math.max(ALWAYS_UNPACKED, packed * UNPACK_RATIO)) {
            throw origin.failure(
                    FileError.FILE_LIMIT_EXCEEDED,
                    "it unpacks to more than %s MB and %s times its size, or to more than %s GB; supply its content unpacked"
                            .formatted(ALWAYS_UNPACKED >> 20, UNPACK_RATIO, MOST_UNPACKED >> 30));
        }
    }
}
