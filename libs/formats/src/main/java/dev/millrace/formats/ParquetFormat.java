package dev.millrace.formats;

import static java.util.stream.Collectors.joining;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Execution;
import dev.millrace.sql.duckdb.DuckErrors;
import dev.millrace.sql.duckdb.DuckScan;
import dev.millrace.sql.duckdb.DuckSql;
import dev.millrace.store.Datasets;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;

/** Parquet with the dataset's types, written by DuckDB. It runs only SQL that this class makes. */
public record ParquetFormat() implements FileFormat {
    private static final int MAX_ROW_BYTES = 16 * 1024 * 1024;
    private static final long ROW_GROUP_BYTES = 32 * 1024 * 1024;
    private static final String MISFIT = "misfit in column ";

    @Override
    public String mediaType() {
        return "application/vnd.apache.parquet";
    }

    @Override
    public void write(String name, Dataset dataset, Datasets datasets, Execution execution, OutputStream out)
            throws IOException {
        Path folder = Files.createTempDirectory(execution.scratch(), "parquet-");
        Path file = folder.resolve("out.parquet");
        List<ParquetColumn> columns = IntStream.range(0, dataset.columns().size())
                .mapToObj(index -> new ParquetColumn(dataset.columns().get(index), "c" + index))
                .toList();
        String scan = new DuckScan(MAX_ROW_BYTES, MAX_ROW_BYTES)
                .sql(
                        dataset.parts().stream()
                                .map(part -> datasets.localFile(part, folder))
                                .toList(),
                        columns.size(),
                        () -> folder.resolve(UUID.randomUUID() + ".csv"));
        try (Connection duck = EmbeddedDuck.open(folder, 4)) {
            String copy = "COPY (SELECT %s FROM %s) TO %s (FORMAT parquet, COMPRESSION snappy, ROW_GROUP_SIZE %s)"
                    .formatted(
                            selectList(name, columns, digits(duck, columns, scan, execution), execution),
                            scan,
                            DuckSql.literal(file.toString()),
                            rowGroupRows(dataset));
            run(duck, copy, execution, Statement::getUpdateCount);
        } catch (SQLException e) {
            execution.checkActive();
            throw explain(name, dataset, e);
        }
        Files.copy(file, out);
        PathUtils.deleteDirectory(folder);
    }

    /** A cast to a decimal rounds without a word, so the values are measured first. */
    private static Map<ParquetColumn, ParquetColumn.Digits> digits(
            Connection duck, List<ParquetColumn> columns, String scan, Execution execution) throws SQLException {
        List<ParquetColumn> decimals =
                columns.stream().filter(ParquetColumn::isDecimal).toList();
        if (decimals.isEmpty()) {
            return Map.of();
        }
        String sql = "SELECT %s FROM %s"
                .formatted(decimals.stream().map(ParquetColumn::digitsSql).collect(joining(", ")), scan);
        return run(duck, sql, execution, statement -> {
            try (ResultSet most = statement.getResultSet()) {
                most.next();
                Map<ParquetColumn, ParquetColumn.Digits> digits = new HashMap<>();
                for (int index = 0; index < decimals.size(); index++) {
                    digits.put(
                            decimals.get(index),
                            new ParquetColumn.Digits(most.getInt(2 * index + 1), most.getInt(2 * index + 2)));
                }
                return digits;
            }
        });
    }

    private static String selectList(
            String name,
            List<ParquetColumn> columns,
            Map<ParquetColumn, ParquetColumn.Digits> digits,
            Execution execution) {
        StringJoiner list = new StringJoiner(", ");
        for (int index = 0; index < columns.size(); index++) {
            ParquetColumn column = columns.get(index);
            ParquetColumn.Digits most = digits.get(column);
            Optional<String> typed = most == null
                    ? Optional.of(column.conversion())
                    : column.decimalType(most).map(column::as);
            if (typed.isEmpty()) {
                execution.log(
                        "Column '%s' of '%s' is written as text, because no Parquet decimal of 38 digits holds all its values"
                                .formatted(column.column().name(), name));
            }
            String value = typed.orElse(column.source());
            String checked = value.equals(column.source())
                    ? value
                    : "CASE WHEN %s IS NOT NULL THEN coalesce(%s, error('%s%s')) END"
                            .formatted(column.source(), value, MISFIT, index);
            list.add(checked + " AS " + DuckSql.identifier(column.column().name()));
        }
        return list.toString();
    }

    /** A row group is held in memory until it is full, so wide rows get shorter groups. */
    private static long rowGroupRows(Dataset dataset) {
        long rowBytes = 1 + dataset.bytes() / Math.max(1, dataset.rows());
        return Math.max(2048, Math.min(122_880, ROW_GROUP_BYTES / rowBytes));
    }

    private interface Reading<T> {
        T from(Statement executed) throws SQLException;
    }

    private static <T> T run(Connection duck, String sql, Execution execution, Reading<T> reading) throws SQLException {
        try (Statement statement = duck.createStatement();
                Execution.Registration cancel = execution.onCancel(statement::cancel)) {
            statement.execute(sql);
            return reading.from(statement);
        }
    }

    /** DuckDB's messages go on to quote rows, so only the first line is passed on. */
    private static Failure explain(String name, Dataset dataset, SQLException e) {
        String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        if (DuckErrors.isOfTheDisk(reason)) {
            return DuckErrors.ofTheDisk(reason);
        }
        Matcher misfit = Pattern.compile(MISFIT + "(\\d+)").matcher(reason);
        if (misfit.find()) {
            Column column = dataset.columns().get(Integer.parseInt(misfit.group(1)));
            return new Failure(
                    FormatError.VALUE_DOES_NOT_FIT,
                    "Column '%s' of '%s' has a value that Parquet can't hold as %s; cast the column to text"
                            .formatted(column.name(), name, column.type()));
        }
        return new Failure(
                FormatError.VALUE_DOES_NOT_FIT,
                "Could not write '%s' as Parquet (%s); a row may have %s MB and the writer %s of memory, so publish larger rows as csv"
                        .formatted(name, reason, MAX_ROW_BYTES >> 20, EmbeddedDuck.MEMORY_LIMIT));
    }
}
