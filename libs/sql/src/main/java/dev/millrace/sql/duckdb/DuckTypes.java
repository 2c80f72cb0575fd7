package dev.millrace.sql.duckdb;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** DuckDB's type names, as DESCRIBE gives them. */
public final class DuckTypes {
    private static final Pattern LIST = Pattern.compile("(.*)\\[\\d*]", Pattern.DOTALL);
    /** Types whose text is never empty and holds no comma, quote or line break. */
    private static final Pattern NEVER_QUOTED =
            Pattern.compile("boolean|smallint|integer|bigint|numeric.*|real|double precision|date|time.*|uuid");

    private DuckTypes() {}

    static String nameOf(String type) {
        int arguments = type.indexOf('(');
        return arguments < 0 ? type : type.substring(0, arguments);
    }

    static Optional<String> elementOf(String type) {
        Matcher list = LIST.matcher(type);
        return list.matches() ? Optional.of(list.group(1)) : Optional.empty();
    }

    public static boolean mayNeedQuotes(String type) {
        return elementOf(type).isPresent()
                || !NEVER_QUOTED.matcher(toPostgres(type)).matches();
    }

    public static String toPostgres(String type) {
        Optional<String> element = elementOf(type);
        if (element.isPresent()) {
            // Lists of lists may be ragged, which PostgreSQL's arrays can't be.
            return elementOf(element.get()).isPresent() ? "text" : toPostgres(element.get()) + "[]";
        }
        return switch (nameOf(type)) {
            case "TINYINT", "UTINYINT", "SMALLINT" -> "smallint";
            case "USMALLINT", "INTEGER" -> "integer";
            case "UINTEGER", "BIGINT" -> "bigint";
            case "UBIGINT", "HUGEINT", "UHUGEINT", "BIGNUM" -> "numeric";
            case "DECIMAL" -> type.replace("DECIMAL", "numeric");
            case "FLOAT" -> "real";
            case "DOUBLE" -> "double precision";
            case "TIME", "TIME_NS" -> "time without time zone";
            case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" -> "timestamp without time zone";
            case "BLOB" -> "bytea";
            case "STRUCT", "MAP" -> "json";
            case "BOOLEAN", "DATE", "INTERVAL", "UUID", "JSON", "TIME WITH TIME ZONE", "TIMESTAMP WITH TIME ZONE" ->
                type.toLowerCase(Locale.ROOT);
            default -> "text";
        };
    }
}
