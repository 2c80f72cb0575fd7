package dev.millrace.extract.file.format;

import static java.util.stream.Collectors.joining;

import dev.millrace.sql.duckdb.DuckSql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.Type;

/**
 * Gets at the nanoseconds that DuckDB would cut from a Parquet file's instants and INT96 times. It reads them from a copy
 * whose footer declares them as bare numbers and bytes.
 */
final class Nanoseconds {
    private static final int JULIAN_DAY_OF_1970 = 2_440_588;

    private Nanoseconds() {}

    /** The columns that hold such values. If there are any, {@code copy} is then the file to read, with {@link #text}. */
    static List<ParquetFooter.Leaf> find(Origin origin, ParquetFooter footer, Path copy, Statement duck)
            throws IOException, SQLException {
        // Spark writes INT96 as a rule, and never has more than microseconds.
        List<ParquetFooter.Leaf> suspects = footer.leaves().stream()
                .filter(leaf ->
                        isInt96(leaf) ? footer.note("org.apache.spark.version").isEmpty() : isZoned(leaf.logicalType()))
                .toList();
        if (suspects.isEmpty()) {
            return suspects;
        }
        // The copy changes under one name.
        duck.execute("SET enable_external_file_cache = false");
        footer.copyPages(copy);
        List<ParquetFooter.Leaf> found = new ArrayList<>();
        for (ParquetFooter.Leaf leaf : suspects) {
            footer.endWithOnly(copy, leaf);
            if (!holdsAny(leaf, copy, duck)) {
                continue;
            }
            if (leaf.isNested()) {
                throw origin.failure(
                        FileError.UNSUPPORTED_FILE,
                        "column '%s' has times with nanoseconds within a list, map or struct, which can't be read exactly; store them in microseconds, or as text"
                                .formatted(leaf.column()));
            }
            found.add(leaf);
        }
        footer.endWithRaw(copy, found);
        return found;
    }

    /** SQL that spells a found column. */
    static String text(ParquetFooter.Leaf leaf) {
        String column = DuckSql.identifier(leaf.column());
        String moment = "CAST(make_timestamp_ns(%s) AS VARCHAR)".formatted(count(leaf, column));
        if (isInt96(leaf)) {
            return "CAST(DATE '1970-01-01' + CAST(%s - %s AS INTEGER) AS VARCHAR) || %s[11:]"
                    .formatted(littleEndian(column, 8, 4), JULIAN_DAY_OF_1970, moment);
        }
        return moment + (leaf.logicalType().isSetTIME() ? "[12:]" : "") + " || '+00'";
    }

    private static boolean holdsAny(ParquetFooter.Leaf leaf, Path only, Statement duck) throws SQLException {
        String values = ParquetColumns.scan(only);
        while (!ParquetColumns.describe(duck, values).get(0).type().matches("BIGINT|BLOB")) {
            values = "(SELECT unnest(v) FROM %s AS t(v))".formatted(values);
        }
        return ParquetColumns.exists(duck, values + " AS t(v)", count(leaf, "v") + " % 1000 <> 0");
    }

    /** An INT96 is the nanoseconds of the day in eight bytes, and the Julian day in four. */
    private static String count(ParquetFooter.Leaf leaf, String stored) {
        return isInt96(leaf) ? littleEndian(stored, 0, 8) : stored;
    }

    private static String littleEndian(String bytes, int offset, int length) {
        return IntStream.range(0, length)
                .mapToObj(index -> "hex(%1$s[%2$s:%2$s])".formatted(bytes, offset + length - index))
                .collect(joining(" || ", "CAST(CAST('0x' || ", " AS UBIGINT) AS BIGINT)"));
    }

    private static boolean isInt96(ParquetFooter.Leaf leaf) {
        return leaf.field().getType() == Type.INT96;
    }

    private static boolean isZoned(LogicalType type) {
        if (type.isSetTIME()) {
            return type.getTIME().isIsAdjustedToUTC()
                    && type.getTIME().getUnit().isSetNANOS();
        }
        return type.isSetTIMESTAMP()
                && type.getTIMESTAMP().isIsAdjustedToUTC()
                && type.getTIMESTAMP().getUnit().isSetNANOS();
    }
}
