package dev.millrace.extract.file.format;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.regex.Pattern;

/** Knows other formats by their first bytes, since a wrong extension would else be blamed on the encoding. */
final class Signatures {

    private static final int LENGTH = 16;

    private static final Pattern PARQUET = Pattern.compile("PAR1\\x15");
    private static final Map<Pattern, String> KNOWN = Map.of(
            Pattern.compile("\\x1f\\x8b"),
            "gzip; add .gz to its name",
            Pattern.compile("PK\\x03\\x04"),
            "a zip archive or a workbook; end its name with .zip or .xlsx",
            PARQUET,
            "Parquet; end its name with .parquet",
            Pattern.compile("Obj\\x01"),
            "Avro; supply it as Parquet",
            Pattern.compile("\\xd0\\xcf\\x11\\xe0"),
            "an old or encrypted workbook; save it as xlsx without a password",
            Pattern.compile("(?i)<!doctype html|<html[ >]"),
            "a web page; check what wrote it");

    private Signatures() {}

    /** Leaves the stream where it was. */
    static boolean isParquet(BufferedInputStream in) throws IOException {
        in.mark(LENGTH);
        String first = new String(in.readNBytes(LENGTH), StandardCharsets.ISO_8859_1);
        in.reset();
        return PARQUET.matcher(first).lookingAt();
    }

    static void requireCsv(Origin origin, byte[] start) {
        String first = new String(start, 0, Math.min(start.length, LENGTH), StandardCharsets.ISO_8859_1);
        KNOWN.forEach((signature, advice) -> {
            if (signature.matcher(first).lookingAt()) {
                throw origin.failure(
                        FileError.UNSUPPORTED_FILE, "it is not CSV but " + advice + ", or set format.type");
            }
        });
    }
}
