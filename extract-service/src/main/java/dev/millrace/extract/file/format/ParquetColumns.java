package dev.millrace.extract.file.format;

import dev.millrace.model.dataset.Column;
import dev.millrace.sql.duckdb.DuckSql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A Parquet file's columns, with DuckDB's names for the types in which their values come through whole.
 *
 * @param notes where they can't
 */
record ParquetColumns(List<Column> columns, List<String> notes) {

    private static final int MOST_DECIMAL_DIGITS = 38;

    private static final Set<String> NANOSECOND_TYPES = Set.of("TIMESTAMP_NS", "TIME_NS");

    /** @param file its path, as an SQL literal */
    static ParquetColumns of(Origin origin, Statement duck, String file) throws SQLException {
        // DuckDB would read these as floating-point numbers, and not even as the nearest ones.
        List<String> wide = namesWhere(duck, file, "precision > " + MOST_DECIMAL_DIGITS);
        if (!wide.isEmpty()) {
            throw origin.failure(
                    FileError.UNSUPPORTED_FILE,
                    "column '%s' is a decimal of more than %s digits, which can't be read exactly; store it as text, or with a lower precision"
                            .formatted(wide.get(0), MOST_DECIMAL_DIGITS));
        }
        List<Column> columns = new ArrayList<>();
        for (Column column : describe(duck, file)) {
            columns.add(hasNanoseconds(duck, file, column) ? new Column(column.name(), "VARCHAR") : column);
        }
        return new ParquetColumns(
                columns,
                namesWhere(duck, file, "logical_type LIKE 'TimestampType(isAdjustedToUTC=1%NanoSeconds%'").stream()
                        .map(name -> "%s: column '%s' holds instants in nanoseconds, which are read to the microsecond"
                                .formatted(origin.name(), name))
                        .toList());
    }

    static String scan(String file) {
        return "read_parquet(%s, hive_partitioning = false)".formatted(file);
    }

    private static List<Column> describe(Statement duck, String file) throws SQLException {
        List<Column> columns = new ArrayList<>();
        try (ResultSet described = duck.executeQuery("DESCRIBE FROM " + scan(file))) {
            while (described.next()) {
                columns.add(new Column(described.getString("column_name"), described.getString("column_type")));
            }
        }
        return columns;
    }

    /** PostgreSQL's times end at the microsecond, so a load would round such a value. */
    private static boolean hasNanoseconds(Statement duck, String file, Column column) throws SQLException {
        if (!NANOSECOND_TYPES.contains(column.type())) {
            return false;
        }
        try (ResultSet finer = duck.executeQuery("SELECT 1 FROM %s WHERE nanosecond(%s) %% 1000 <> 0 LIMIT 1"
                .formatted(scan(file), DuckSql.identifier(column.name())))) {
            return finer.next();
        }
    }

    private static List<String> namesWhere(Statement duck, String file, String condition) throws SQLException {
        List<String> names = new ArrayList<>();
        try (ResultSet fields =
                duck.executeQuery("SELECT name FROM parquet_schema(%s) WHERE %s".formatted(file, condition))) {
            while (fields.next()) {
                names.add(fields.getString(1));
            }
        }
        return names;
    }
}
