package dev.millrace.sql;

import dev.millrace.sql.duckdb.DuckSql;

/**
 * DuckDB's stand-in for a cast to NUMERIC with no precision, which keeps every digit or fails. The value goes between
 * {@link #START} and {@link #end}, into a list of one, so that it is worked out once though it is looked at often.
 */
final class ExactDecimal {
    static final String START = " list_transform([";

    /** Nine decimals leave a product of three such numbers eleven digits before the point. */
    private static final int SCALE = 9;

    private static final String TEXT = "CAST(exact AS VARCHAR)";
    private static final String DIGITS = "regexp_extract(replace(%s, '_', ''), '[0-9.]+')".formatted(TEXT);
    private static final String DECIMALS_NEEDED = """
            length(rtrim(replace(%1$s, '.', ''), '0')) - length(split_part(%1$s, '.', 1)) \
            - coalesce(TRY_CAST(split_part(lower(%2$s), 'e', 2) AS INTEGER), 0)""".formatted(DIGITS, TEXT);
    private static final String TOO_FINE = """
            A number has more than %d decimals, and a cast to NUMERIC with no precision would round it on duckdb; \
            write one that has them, such as DECIMAL(38,18), or leave the cast out if it is a number already""".formatted(SCALE);

    private ExactDecimal() {}

    /** @param lenient whether what is no number gives null, as with TRY_CAST */
    static String end(boolean lenient) {
        String noNumber =
                lenient ? "WHEN NOT coalesce(isfinite(TRY_CAST(%s AS DOUBLE)), false) THEN NULL".formatted(TEXT) : "";
        return """
                ], lambda exact: CASE %s WHEN regexp_matches(%s, '[.][0-9_]{%d}|[eE]-') AND %s > %d THEN error(%s) \
                ELSE %s END)[1]\s""".formatted(
                        noNumber,
                        TEXT,
                        SCALE + 1,
                        DECIMALS_NEEDED,
                        SCALE,
                        DuckSql.literal(TOO_FINE),
                        DuckSql.decimal("CAST", TEXT, 38, SCALE));
    }
}
