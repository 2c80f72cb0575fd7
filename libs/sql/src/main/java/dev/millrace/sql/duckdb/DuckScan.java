package dev.millrace.sql.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** How DuckDB reads a dataset's files. The sizes are in bytes. */
public record DuckScan(int longestRow, int buffer) {
    /** DuckDB shows no plan that reads CSV. While this macro exists, each scan is a row of text with the same columns. */
    static final String STAND_IN = """
        CREATE MACRO read_csv(files, columns, auto_detect, header, delim, quote, escape, new_line, allow_quoted_nulls,
        compression, hive_partitioning, max_line_size, buffer_size) AS TABLE SELECT unnest(columns)""";

    static final String DROP_STAND_IN = "DROP MACRO TABLE read_csv";

    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    /**
     * SQL to put after FROM: the rows in stored order, as the VARCHAR columns {@code c0}, {@code c1} and so on.
     *
     * @param newFile gives an unused name for a file that DuckDB may read
     */
    public String sql(List<Path> files, int columns, Supplier<Path> newFile) {
        try {
            StringJoiner list = new StringJoiner(", ");
            for (Path file : files.isEmpty() ? List.of(Files.createFile(newFile.get())) : files) {
                list.add(DuckSql.literal(keepingFirstCharacter(file, newFile).toString()));
            }
            return """
                    read_csv([%s], columns := {%s}, auto_detect := false, header := false, delim := ',', quote := '"', escape := '"',
                    new_line := '\\n', allow_quoted_nulls := false, compression := 'none', hive_partitioning := false,
                    max_line_size := %s, buffer_size := %s)""".formatted(
                            list,
                            IntStream.range(0, columns)
                                    .mapToObj("c%s: 'VARCHAR'"::formatted)
                                    .collect(joining(", ")),
                            longestRow,
                            buffer);
        } catch (IOException e) {
            throw Failure.of(e);
        }
    }

    /** DuckDB takes U+FEFF at the start of a file for a byte order mark. If it is a value's, the file gets another. */
    private static Path keepingFirstCharacter(Path file, Supplier<Path> newFile) throws IOException {
        try (InputStream rows = Files.newInputStream(file)) {
            if (!Arrays.equals(rows.readNBytes(BYTE_ORDER_MARK.length), BYTE_ORDER_MARK)) {
                return file;
            }
        }
        Path marked = newFile.get();
        try (OutputStream out = Files.newOutputStream(marked)) {
            out.write(BYTE_ORDER_MARK);
            Files.copy(file, out);
        }
        return marked;
    }
}
