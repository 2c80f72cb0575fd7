package dev.millrace.extract.database.dialect;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The type of a MySQL column, and how its values become PostgreSQL's. */
record MysqlType(String name, boolean unsigned, long length, int precision, int scale, int fractionDigits) {
    static final String BINARY = "bytea";
    private static final String FLOAT = "real";

    /** A type that holds every value, and for times the same digits. */
    String inPostgres() {
        return switch (name) {
            case "tinyint", "year" -> "smallint";
            case "smallint" -> unsigned ? "integer" : "smallint";
            case "mediumint" -> "integer";
            case "int" -> unsigned ? "bigint" : "integer";
            case "bigint" -> unsigned ? "numeric(20,0)" : "bigint";
            case "bit" -> precision < Long.SIZE ? "bigint" : "numeric(20,0)";
            case "decimal" -> "numeric(%s,%s)".formatted(precision, scale);
            case "float" -> FLOAT;
            case "double" -> "double precision";
            case "date", "json", "uuid" -> name;
            case "datetime" -> "timestamp without time zone";
            case "timestamp" -> "timestamp with time zone";
            case "time" -> "interval";
            case "char", "varchar" -> length > 0 ? "character varying(%s)".formatted(length) : "text";
            default ->
                name.matches(".*(binary|blob|point|linestring|polygon|collection)|geometry|vector") ? BINARY : "text";
        };
    }

    String spelled(String column) {
        String text = "CAST(" + column + " AS CHAR)";
        String time = fractionDigits == 0 ? text : withoutTrailingZeros(text);
        return switch (name) {
            case "datetime", "time" -> time;
            case "timestamp" -> "CONCAT(" + time + ", '+00')";
            case "bit" -> "CAST(" + column + " + 0 AS CHAR)";
            // As text a FLOAT is rounded to six digits, so it travels as a DOUBLE.
            case "float" -> column + " * 1e0";
            // A function gives null, and no error, for a result that is larger than the server's max_allowed_packet.
            case "tinytext", "text", "mediumtext", "longtext", "json" -> column;
            default -> inPostgres().equals(BINARY) ? column : text;
        };
    }

    /** For the text of a time that has a fraction. */
    static String withoutTrailingZeros(String text) {
        return "TRIM(TRAILING '.' FROM TRIM(TRAILING '0' FROM " + text + "))";
    }

    /** Finishes what {@link #spelled} began. The server's own HEX() would give null for a large value. */
    static @Nullable String value(ResultSet rows, int index, String type) throws SQLException {
        if (type.equals(BINARY)) {
            byte[] bytes = rows.getBytes(index);
            return bytes == null ? null : "\\x" + HexFormat.of().formatHex(bytes);
        }
        String text = rows.getString(index);
        return text != null && type.equals(FLOAT)
                ? new BigDecimal(Float.toString(Float.parseFloat(text)))
                        .stripTrailingZeros()
                        .toPlainString()
                : text;
    }
}
