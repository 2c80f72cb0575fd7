package dev.millrace.sql.duckdb;

import java.nio.file.Path;
import java.util.Optional;

/** Pieces of DuckDB's SQL. */
public final class DuckSql {
    private static final int FAST_DIGITS = 18;

    private DuckSql() {}

    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    public static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /**
     * Reads text that has no more decimals than the scale. DuckDB reads up to 18 digits a hundred times faster than more,
     * so that is tried first.
     *
     * @param cast CAST or TRY_CAST
     */
    public static String decimal(String cast, String text, int precision, int scale) {
        String whole = "%s(%s AS DECIMAL(%d,%d))".formatted(cast, text, precision, scale);
        return precision <= FAST_DIGITS || scale > FAST_DIGITS
                ? whole
                : "coalesce(CAST(TRY_CAST(%s AS DECIMAL(%d,%d)) AS DECIMAL(%d,%d)), %s)"
                        .formatted(text, FAST_DIGITS, scale, precision, scale, whole);
    }

    /**
     * The published spelling, which is PostgreSQL's, of an expression of the given DuckDB type. The expression may be
     * repeated, so it should be a column.
     */
    public static String text(String value, String type) {
        String plain = "CAST(%s AS VARCHAR)".formatted(value);
        Optional<String> element = DuckTypes.elementOf(type);
        if (element.isPresent()) {
            return array(value, element.get());
        }
        return switch (DuckTypes.nameOf(type)) {
            case "VARCHAR" -> value;
            case "DOUBLE" -> floating(plain, 15);
            case "FLOAT" -> floating(plain, 6);
            case "DECIMAL" ->
                type.matches("DECIMAL\\((\\d+),\\1\\)") ? "replace(%s, '.', '0.')".formatted(plain) : plain;
            case "DATE" -> "replace(%s, '(BC)', 'BC')".formatted(plain);
            case "BLOB" -> "('\\x' || lower(hex(%s)))".formatted(value);
            case "INTERVAL" -> """
                    regexp_replace(regexp_replace(replace(%s, 'month', 'mon'), '(-1 [a-z]+)', '\\1s', 'g'),
                    '(-\\d+ [a-z]+ )(\\d)', '\\1+\\2', 'g')""".formatted(plain);
            case "STRUCT", "MAP" -> "CAST(to_json(%s) AS VARCHAR)".formatted(value);
            // Without a zone the cast needs no calendar library, and is many times faster.
            case "TIMESTAMP WITH TIME ZONE" ->
                "CASE WHEN isfinite(%1$s) THEN CAST(make_timestamp(epoch_us(%1$s)) AS VARCHAR) || '+00' ELSE %2$s END"
                        .formatted(value, plain);
            default -> plain;
        };
    }

    /**
     * Writes a query's text columns as a dataset's rows, but for some needless quotes: DuckDB sets them around every value
     * with a {@code #}. A lone column has them throughout, since a bare {@code \.} would end a COPY into PostgreSQL.
     */
    public static String copy(String select, int columns, Path file) {
        return "COPY (%s) TO %s (FORMAT csv, HEADER false%s)"
                .formatted(select, literal(file.toString()), columns == 1 ? ", FORCE_QUOTE *" : "");
    }

    /** DuckDB keeps a {@code .0}, and takes to exponents later than PostgreSQL, which does beyond {@code digits}. */
    private static String floating(String plain, int digits) {
        return """
                CASE WHEN %1$s LIKE '%%nan' THEN 'NaN'
                WHEN %1$s LIKE '%%inf' THEN replace(%1$s, 'inf', 'Infinity')
                WHEN strpos(ltrim(%1$s, '-'), '.') > %2$d + 1
                THEN rtrim(rtrim(regexp_replace(replace(%1$s, '.', ''), '\\d', '\\0.'), '0'), '.')
                  || printf('e+%%02d', strpos(ltrim(%1$s, '-'), '.') - 2)
                WHEN %1$s LIKE '%%.0' THEN %1$s[:-3] ELSE %1$s END""".formatted("(" + plain + ")", digits);
    }

    private static String array(String value, String elementType) {
        String item = "item" + elementType.length();
        String text = elementType.equals("BOOLEAN")
                ? "left(CAST(%s AS VARCHAR), 1)".formatted(item)
                : text(item, elementType);
        String quoted = DuckTypes.elementOf(elementType).isPresent() ? text : """
                CASE WHEN regexp_matches(%1$s, '(?i)^(null)?$|[{},"\\\\\\s]')
                THEN '"' || regexp_replace(%1$s, '["\\\\]', '\\\\\\0', 'g') || '"' ELSE %1$s END""".formatted(text);
        return "('{' || array_to_string(list_transform(%s, lambda %s: coalesce(%s, 'NULL')), ',') || '}')"
                .formatted(value, item, quoted);
    }
}
