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

    /** An average or a quotient is a double, of which 15 digits count, as in PostgreSQL. They fit from 0.0001 up. */
    private static final int SCALE_OF_DOUBLE = 18;

    private static final String TEXT = "CAST(exact AS VARCHAR)";
    private static final String TEXT_OF_DOUBLE = "printf('%.15g', TRY_CAST(" + TEXT + " AS DOUBLE))";
    private static final String IS_DOUBLE = "typeof(exact) = 'DOUBLE'";

    private static final String TOO_FINE = """
        A number has more than %d decimals, and a cast to NUMERIC with no precision would round it on duckdb; \
        write one that has them, such as DECIMAL(38,%d), or leave the cast out if it is a number already""";

    private ExactDecimal() {}

    /**
     * The two fields have different types, and DuckDB picks one when it binds the query.
     *
     * @param lenient whether what is no number gives null, as with TRY_CAST
     * @param rounded whether the value is the argument of {@code round}, so that a double's last digits don't matter
     */
    static String end(boolean lenient, boolean rounded) {
        String noNumber = lenient ? " AND isfinite(TRY_CAST(%s AS DOUBLE))".formatted(TEXT) : "";
        return """
            ], lambda exact: struct_extract(struct_pack(of_double := CASE WHEN %1$s%2$s THEN %3$s END, \
            of_other := CASE WHEN NOT %1$s%2$s THEN %4$s END), \
            CASE WHEN %1$s THEN 'of_double' ELSE 'of_other' END))[1]\s""".formatted(
                        IS_DOUBLE,
                        noNumber,
                        rounded
                                ? DuckSql.decimal("CAST", TEXT_OF_DOUBLE, 38, SCALE_OF_DOUBLE)
                                : checked(TEXT_OF_DOUBLE, SCALE_OF_DOUBLE),
                        checked(TEXT, SCALE));
    }

    private static String checked(String text, int scale) {
        String digits = "regexp_extract(replace(%s, '_', ''), '[0-9.]+')".formatted(text);
        String decimalsNeeded = """
            length(rtrim(replace(%1$s, '.', ''), '0')) - length(split_part(%1$s, '.', 1)) \
            - coalesce(TRY_CAST(split_part(lower(%2$s), 'e', 2) AS INTEGER), 0)""".formatted(digits, text);
        return "CASE WHEN regexp_matches(%s, '[.][0-9_]{%d}|[eE]-') AND %s > %d THEN error(%s) ELSE %s END"
                .formatted(
                        text,
                        scale + 1,
                        decimalsNeeded,
                        scale,
                        DuckSql.literal(TOO_FINE.formatted(scale, scale + SCALE)),
                        DuckSql.decimal("CAST", text, 38, scale));
    }
}
