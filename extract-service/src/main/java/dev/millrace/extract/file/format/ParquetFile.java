package dev.millrace.extract.file.format;

import dev.millrace.formats.EmbeddedDuck;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Execution;
import dev.millrace.sql.duckdb.DuckErrors;
import dev.millrace.sql.duckdb.DuckSql;
import dev.millrace.sql.duckdb.DuckTypes;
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

    private ParquetFile() {}

    static Table read(Origin file, Path path, Reading reading) throws IOException {
        Origin origin = new Origin(file.name(), "row");
        Path folder = Files.createTempDirectory(reading.execution().scratch(), "parquet-");
        Path csv = folder.resolve("rows.csv");
        // DuckDB takes a path for a pattern, so it gets a link with a plain name.
        Path link = Files.createSymbolicLink(folder.resolve("source"), path.toAbsolutePath());
        String source = DuckSql.literal(link.toString());
        // Each thread holds a row group, whose size the file's author chose.
        try (Connection duck = EmbeddedDuck.open(folder, 2);
                Statement statement = duck.createStatement();
                Execution.Registration cancel = reading.execution().onCancel(statement::cancel)) {
            ParquetColumns described = ParquetColumns.of(origin, statement, source);
            List<Column> stored = described.columns();
            Limits.checkColumns(stored.size(), origin, 1);
            long rows = statement.executeLargeUpdate(copy(
                    stored,
                    ParquetColumns.scan(source) + (reading.isLimited() ? " LIMIT " + reading.rowLimit() : ""),
                    csv));

            List<Column> columns = stored.stream()
                    .map(column -> new Column(column.name(), DuckTypes.toPostgres(column.type())))
                    .toList();
            Dataset dataset = reading.storeBytes(origin, columns, out -> {
                NeedlessQuotes.copyWithout(() -> Files.newInputStream(csv), out);
                return rows;
            });
            return new Table(origin, dataset, 0, described.notes());
        } catch (SQLException e) {
            reading.execution().checkActive();
            throw explain(origin, String.valueOf(e.getMessage()).replace(link.toString(), file.name()), e);
        } finally {
            Files.delete(link);
            PathUtils.deleteDirectory(folder);
        }
    }

    private static String copy(List<Column> columns, String source, Path csv) {
        StringJoiner texts = new StringJoiner(", ");
        StringJoiner cells = new StringJoiner(", ");
        for (int index = 0; index < columns.size(); index++) {
            Column column = columns.get(index);
            String text = "t" + index;
            texts.add("CAST(%s AS VARCHAR) AS %s"
                    .formatted(DuckSql.text(DuckSql.identifier(column.name()), column.type()), text));
            cells.add(DuckTypes.mayNeedQuotes(column.type()) ? checked(text) : text);
        }
        return DuckSql.copy(
                "SELECT %s FROM (SELECT %s, file_row_number AS place FROM %s)".formatted(cells, texts, source),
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
        Matcher refused = REFUSED_CELL.matcher(reason);
        if (!refused.find()) {
            return origin.damaged("Parquet", new IOException(reason, cause));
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
