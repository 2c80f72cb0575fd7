package dev.millrace.sql.rank;

import dev.millrace.sql.SqlDialect;
import java.util.List;
import java.util.stream.Collectors;

/** Sorts a text column by the numbers in it, to the last digit. Any other text comes after the numbers. */
public final class ByValue {
    private static final String NUMBER = "'^([-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?|NaN|-?Infinity)$'";

    private ByValue() {}

    /** @param direction what follows each key, such as {@code DESC NULLS LAST} */
    public static String keys(String text, String direction, SqlDialect dialect) {
        List<String> keys =
                switch (dialect) {
                    case POSTGRES -> withDecimal(text, "pg_input_is_valid(%s, 'numeric')".formatted(text), "NUMERIC");
                    case H2, MYSQL -> withDecimal(text, "regexp_like(%s, %s)".formatted(text, NUMBER), "DECFLOAT");
                    case DUCKDB -> withDouble(text);
                };
        return keys.stream().map(key -> key + " " + direction).collect(Collectors.joining(", "));
    }

    private static List<String> withDecimal(String text, String isNumber, String type) {
        return List.of(
                "CASE WHEN %s THEN CAST(%s AS %s) END".formatted(isNumber, text, type),
                "CASE WHEN NOT %s THEN %s END".formatted(isNumber, text));
    }

    /**
     * DuckDB has no decimal of any length. Numbers that are one double are told apart by the place of their point and
     * then by their digits, which for negative ones count backwards.
     */
    private static List<String> withDouble(String text) {
        String rough = "TRY_CAST(%s AS DOUBLE)".formatted(text);
        String digits = "CASE WHEN contains(%1$s, '.') THEN rtrim(rtrim(%1$s, '0'), '.') ELSE %1$s END".formatted(text);
        return List.of(
                rough,
                "CASE WHEN abs(%1$s) >= 1e15 THEN sign(%1$s) * strpos(%2$s || '.', '.') END".formatted(rough, text),
                """
                CASE WHEN %1$s IS NULL THEN %2$s WHEN %1$s >= 0 THEN ltrim(%3$s, '0') \
                ELSE translate(%3$s, '0123456789', '9876543210') || '~' END""".formatted(rough, text, digits));
    }
}
