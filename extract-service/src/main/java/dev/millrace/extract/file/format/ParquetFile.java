package dev.millrace.extract.file.format;

import dev.millrace.formats.EmbeddedDuck;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Execution;
import dev.millrace.sql.duckdb.DuckErrors;
import dev.millrace.sql.duckdb.DuckSql;
import dev.millrace.store.NeedlessQuotes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;

/** Reads Parquet with the file's own types. DuckDB spells the rows, and runs only SQL that this class makes. */
final class ParquetFile {
    private static final Pattern REFUSED_CELL = Pattern.compile("(long|nul) cell in row (\\d{1,18})");
    private static final Pattern UNSUPPORTED =
            Pattern.compile("Unsupported [^.]*|\\w+ encoding is only supported [^.]*|(?<=Not implemented Error: ).*");
    private static final Pattern BAD_TEXT = Pattern.compile("Invalid (string encoding|JSON) found");
    private static final String ROW_NUMBER = "file_row_number";

    private ParquetFile() {}

    static Table read(Origin file, Path path, Reading reading) throws IOException {
        Origin origin = new Origin(file.name(), "row");
        ParquetFooter footer = ParquetFooter.read(origin, path);
        if (footer.leaves().isEmpty()) {
            return Table.empty(origin);
        }
        Path folder = Files.createTempDirectory(reading.execution().scratch(), "parquet-");
        Path csv = folder.resolve("rows.csv");
        // DuckDB takes a path for a pattern, so it gets a link with a plain name.
        Path link = Files.createSymbolicLink(folder.resolve("source"), path.toAbsolutePath());
        // Each thread holds a row group, whose size the file's author chose.
        try (Connection duck = EmbeddedDuck.open(folder, 2);
                Statement statement = duck.createStatement();
                Execution.Registration cancel = reading.execution().onCancel(statement::cancel)) {
            ParquetColumns described = ParquetColumns.of(origin, footer, link, statement);
            List<Column> columns = described.columns().stream()
                    .map(ParquetColumns.Spelled::column)
                    .toList();
            Limits.checkColumns(columns.size(), origin, 1);
            long rows = statement.executeLargeUpdate(
                    copy(described, reading.isLimited() ? " LIMIT " + reading.rowLimit() : "", csv));
            Dataset dataset = reading.storeBytes(origin, columns, out -> {
                NeedlessQuotes.copyWithout(() -> Files.newInputStream(csv), out);
                return rows;
            });
            return new Table(origin, dataset);
        } catch (SQLException e) {
            reading.execution().checkActive();
            throw explain(origin, String.valueOf(e.getMessage()).replace(link.toString(), file.name()), e);
        } finally {
            Files.delete(link);
            PathUtils.deleteDirectory(folder);
        }
    }

    private static String copy(ParquetColumns source, String limit, Path csv) {
        List<ParquetColumns.Spelled> columns = source.columns();
        StringJoiner texts = new StringJoiner(", ");
        StringJoiner cells = new StringJoiner(", ");
        for (int index = 0; index < columns.size(); index++) {
            String text = "t" + index;
            texts.add("CAST(%s AS VARCHAR) AS %s".formatted(columns.get(index).text(), text));
            cells.add(columns.get(index).mayNeedQuotes() ? checked(text) : text);
        }
        boolean shadowed =
                columns.stream().anyMatch(each -> each.column().name().equalsIgnoreCase(ROW_NUMBER));
        return DuckSql.copy(
                "SELECT %s FROM (SELECT %s, %s AS place FROM %s%s)"
                        .formatted(
                                cells, texts, shadowed ? "row_number() OVER () - 1" : ROW_NUMBER, source.scan(), limit),
                columns.size(),
                csv);
    }

    private static String checked(String text) {
        return """
                CASE WHEN length(%1$s) > %2$s THEN error(concat('long cell in row ', place))
                WHEN contains(%1$s, chr(0)) THEN error(concat('nul cell in row ', place))
                ELSE %1$s END""".formatted(text, Limits.CELL_CHARS);
    }

    private static Failure explain(Origin origin, String reason, SQLException cause) {
        if (DuckErrors.isOfTheDisk(reason)) {
            return DuckErrors.ofTheDisk(reason);
        }
        if (reason.contains("Out of Memory Error")) {
            return origin.failure(
                    FileError.FILE_LIMIT_EXCEEDED,
                    "a row group does not fit in memory; write the file with smaller ones");
        }
        // DuckDB's message quotes the value.
        if (BAD_TEXT.matcher(reason).find()) {
            return origin.failure(
                    FileError.INVALID_ENCODING,
                    "a text is not UTF-8, or a JSON value not JSON; correct it, or store the column as binary");
        }
        Matcher unsupported = UNSUPPORTED.matcher(reason);
        if (unsupported.find()) {
            return origin.failure(
                    FileError.UNSUPPORTED_FILE,
                    "it uses a part of Parquet that can't be read here (%s); write it with the usual encodings, and with Snappy, gzip, zstd, Brotli or LZ4_RAW"
                            .formatted(unsupported.group()));
        }
        Matcher refused = REFUSED_CELL.matcher(reason);
        if (!refused.find()) {
            return origin.damaged(
                    "Parquet", new IOException(reason.replaceFirst(".*pending query result\\s+Error: ", ""), cause));
        }
        long row = Long.parseLong(refused.group(2)) + 1;
        return refused.group(1).equals("long")
                ? Limits.tooLong(origin, row)
                : origin.failure(
                        FileError.INVALID_ENCODING,
                        row,
                        "a text holds a NUL character, which no dataset can; remove it, or store the column as binary");
    }
}
