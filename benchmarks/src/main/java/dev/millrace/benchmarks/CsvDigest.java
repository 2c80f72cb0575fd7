package dev.millrace.benchmarks;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldModifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * What CSV files hold, whatever the order of their rows and wherever they put quotes. A null differs from the empty
 * string. PostgreSQL's {@code t} and {@code f} count as {@code true} and {@code false}.
 */
record CsvDigest(List<String> header, long rows, long sum) {
    private static final FieldModifier SPELLING = new FieldModifier() {
        @Override
        public String modify(long line, int index, boolean quoted, String field) {
            return switch (field) {
                case "" -> quoted ? "" : "\0";
                case "t" -> "true";
                case "f" -> "false";
                default -> field;
            };
        }
    };

    /** Of one file, or of the CSV files in a folder, each with a header. */
    static CsvDigest of(Path path) throws IOException {
        List<Path> files;
        try (Stream<Path> found = Files.walk(path)) {
            files = found.filter(file -> file.toString().endsWith(".csv")).toList();
        }
        List<String> header = List.of();
        long rows = 0;
        long sum = 0;
        for (Path file : files) {
            try (var csv = CsvReader.builder()
                    .skipEmptyLines(false)
                    .build(CsvRecordHandler.of(handler -> handler.fieldModifier(SPELLING)), file)) {
                Iterator<CsvRecord> records = csv.iterator();
                header = records.next().getFields();
                for (; records.hasNext(); rows++) {
                    sum += hash(records.next().getFields());
                }
            }
        }
        return new CsvDigest(header, rows, sum);
    }

    /** Fails unless both hold the same rows, and some. */
    static void requireEqual(Path ours, Path theirs) throws IOException {
        CsvDigest actual = of(ours);
        CsvDigest expected = of(theirs);
        if (!actual.equals(expected) || actual.rows == 0) {
            throw new IllegalStateException("The outputs differ or are empty: %s has %s, and %s has %s"
                    .formatted(ours, actual, theirs, expected));
        }
    }

    private static long hash(List<String> fields) {
        long hash = 0;
        for (String field : fields) {
            for (int index = 0; index <= field.length(); index++) {
                hash = (hash ^ (index < field.length() ? field.charAt(index) : 0x10000)) * 0x9E3779B97F4A7C15L;
                hash ^= hash >>> 29;
            }
        }
        return hash;
    }
}
