package dev.millrace.extract.file.format;

import dev.millrace.model.dataset.Column;
import dev.millrace.sql.duckdb.DuckSql;
import dev.millrace.sql.duckdb.DuckTypes;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How to get a Parquet file's columns from DuckDB with their names and values unchanged.
 *
 * @param scan the SQL that gives the rows
 */
record ParquetColumns(String scan, List<Spelled> columns) {
    private static final int MOST_DECIMAL_DIGITS = 38;
    private static final Pattern LOCAL_NANOSECONDS = Pattern.compile("TIME(STAMP)?_NS(\\[\\d*])*");

    /** @param text the SQL that spells its values */
    record Spelled(Column column, String text, boolean mayNeedQuotes) {}

    /** @param file a link to the file, in a folder that may take a copy */
    static ParquetColumns of(Origin origin, ParquetFooter footer, Path file, Statement duck)
            throws IOException, SQLException {
        checkNames(origin, footer.siblings());
        checkDecimals(origin, footer.leaves());
        Path copy = file.resolveSibling(file.getFileName() + "-raw");
        Map<String, String> exact = Nanoseconds.find(origin, footer, copy, duck).stream()
                .collect(Collectors.toMap(ParquetFooter.Leaf::column, Nanoseconds::text));
        Set<String> typeless = footer.leaves().stream()
                .filter(leaf -> !leaf.isNested() && leaf.logicalType().isSetUNKNOWN())
                .map(ParquetFooter.Leaf::column)
                .collect(Collectors.toSet());
        String scan = scan(exact.isEmpty() ? file : copy);
        Map<Integer, Long> durations = ArrowDurations.of(origin, footer);
        List<Spelled> columns = new ArrayList<>();
        for (Column stored : describe(duck, scan)) {
            String name = stored.name();
            Long unitsASecond = durations.get(columns.size());
            if (exact.containsKey(name)) {
                columns.add(new Spelled(Column.text(name), exact.get(name), false));
            } else if (typeless.contains(name)) {
                columns.add(new Spelled(new Column(name, Table.NO_TYPE), "NULL", false));
            } else if (unitsASecond != null && stored.type().equals("BIGINT")) {
                columns.add(duration(name, unitsASecond, scan, duck));
            } else {
                columns.add(spelled(stored, scan, duck));
            }
        }
        return new ParquetColumns(scan, columns);
    }

    static String scan(Path file) {
        return "read_parquet(%s, hive_partitioning = false)".formatted(DuckSql.literal(file.toString()));
    }

    /** With DuckDB's names for the types. */
    static List<Column> describe(Statement duck, String rows) throws SQLException {
        List<Column> columns = new ArrayList<>();
        try (ResultSet described = duck.executeQuery("DESCRIBE FROM " + rows)) {
            while (described.next()) {
                columns.add(new Column(described.getString("column_name"), described.getString("column_type")));
            }
        }
        return columns;
    }

    static boolean exists(Statement duck, String rows, String condition) throws SQLException {
        try (ResultSet found = duck.executeQuery("SELECT 1 FROM %s WHERE %s LIMIT 1".formatted(rows, condition))) {
            return found.next();
        }
    }

    private static Spelled spelled(Column stored, String scan, Statement duck) throws SQLException {
        String value = DuckSql.identifier(stored.name());
        if (stored.type().equals("VARIANT")) {
            return new Spelled(
                    new Column(stored.name(), "json"),
                    "CASE WHEN %1$s IS NOT NULL THEN CAST(%1$s AS JSON) END".formatted(value),
                    true);
        }
        String text = DuckSql.text(value, stored.type());
        // PostgreSQL's times end at the microsecond, so a load would round such a value.
        boolean finer = LOCAL_NANOSECONDS.matcher(stored.type()).matches()
                && exists(
                        duck,
                        scan,
                        stored.type().endsWith("]")
                                ? "regexp_matches(%s, '\\.\\d{7}')".formatted(text)
                                : "nanosecond(%s) %% 1000 <> 0".formatted(value));
        return new Spelled(
                new Column(stored.name(), finer ? "text" : DuckTypes.toPostgres(stored.type())),
                text,
                DuckTypes.mayNeedQuotes(stored.type()));
    }

    private static Spelled duration(String name, long unitsASecond, String scan, Statement duck) throws SQLException {
        String count = DuckSql.identifier(name);
        boolean finer = unitsASecond > 1_000_000 && exists(duck, scan, count + " % 1000 <> 0");
        return new Spelled(
                new Column(name, finer ? "text" : "interval"), ArrowDurations.text(count, unitsASecond), false);
    }

    /** DuckDB would make up other names. */
    private static void checkNames(Origin origin, List<List<String>> siblings) {
        int unnamed = siblings.get(0).indexOf("");
        if (unnamed >= 0) {
            throw origin.failure(FileError.INVALID_HEADER, "column %s has no name; give it one".formatted(unnamed + 1));
        }
        for (List<String> names : siblings) {
            Map<String, String> seen = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            for (String name : names) {
                String earlier = seen.put(name, name);
                if (earlier != null) {
                    throw origin.failure(
                            FileError.INVALID_HEADER,
                            "'%s' repeats the name '%s' (letter case does not count); rename one"
                                    .formatted(name, earlier));
                }
            }
        }
    }

    /** DuckDB would read these as floating-point numbers, and not even as the nearest ones. */
    private static void checkDecimals(Origin origin, List<ParquetFooter.Leaf> leaves) {
        for (ParquetFooter.Leaf leaf : leaves) {
            int digits = leaf.logicalType().isSetDECIMAL()
                    ? leaf.logicalType().getDECIMAL().getPrecision()
                    : leaf.field().getPrecision();
            if (digits > MOST_DECIMAL_DIGITS) {
                throw origin.failure(
                        FileError.UNSUPPORTED_FILE,
                        "column '%s' is a decimal of more than %s digits, which can't be read exactly; store it as text, or with a lower precision"
                                .formatted(leaf.column(), MOST_DECIMAL_DIGITS));
            }
        }
    }
}
