package dev.millrace.extract.file.format;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.stage.Execution;
import dev.millrace.sql.duckdb.DuckSql;
import dev.millrace.sql.duckdb.DuckTypes;
import dev.millrace.store.RowWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.UUID;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/** Reads Parquet through DuckDB, with the file's own types. It runs only SQL that this class makes. */
final class ParquetFile {
    private static final String MEMORY_LIMIT = "1GB";

    private ParquetFile() {}

    static Table read(Origin file, Path path, Reading reading) throws IOException {
        Origin origin = new Origin(file.name(), "row");
        // DuckDB takes a path for a pattern, so it gets a link with a plain name.
        Path link = Files.createSymbolicLink(
                reading.execution().scratch().resolve(UUID.randomUUID() + ".parquet"), path.toAbsolutePath());
        String scan = "read_parquet(%s, hive_partitioning = false)".formatted(DuckSql.literal(link.toString()));
        try (Connection duck = open();
                Statement statement = duck.createStatement();
                Execution.Registration cancel = reading.execution().onCancel(statement::cancel)) {
            List<Column> columns = new ArrayList<>();
            StringJoiner texts = new StringJoiner(", ");
            try (ResultSet described = statement.executeQuery("DESCRIBE FROM " + scan)) {
                while (described.next()) {
                    String name = described.getString("column_name");
                    String type = described.getString("column_type");
                    columns.add(new Column(name, DuckTypes.toPostgres(type)));
                    texts.add(DuckSql.text(DuckSql.identifier(name), type));
                }
            }
            Limits.checkColumns(columns.size(), origin, 1);
            String limit = reading.isLimited() ? " LIMIT " + reading.rowLimit() : "";
            try (ResultSet rows = statement.executeQuery("SELECT %s FROM %s%s".formatted(texts, scan, limit))) {
                return new Table(
                        origin, reading.storeRows(origin, columns, out -> copy(rows, columns.size(), origin, out)));
            }
        } catch (SQLException e) {
            reading.execution().checkActive();
            throw origin.damaged(
                    "Parquet",
                    new IOException(String.valueOf(e.getMessage()).replace(link.toString(), file.name()), e));
        } finally {
            Files.delete(link);
        }
    }

    private static Connection open() throws SQLException {
        Properties settings = new Properties();
        settings.putAll(Map.of(
                "memory_limit",
                MEMORY_LIMIT,
                "threads",
                "2",
                "temp_directory",
                "",
                "autoinstall_known_extensions",
                "false",
                DuckDBDriver.JDBC_STREAM_RESULTS,
                "true"));
        Connection duck = new DuckDBDriver().connect("jdbc:duckdb:", settings);
        try (Statement statement = duck.createStatement()) {
            statement.execute("SET TimeZone = 'UTC'");
        }
        return duck;
    }

    private static void copy(ResultSet rows, int width, Origin origin, RowWriter out) {
        try {
            while (rows.next()) {
                @Nullable String[] cells = new String[width];
                for (int index = 0; index < width; index++) {
                    cells[index] = rows.getString(index + 1);
                }
                new Line(out.rows() + 1, cells).check(origin);
                out.write(cells);
            }
        } catch (SQLException e) {
            throw origin.damaged("Parquet", e);
        }
    }
}
