package dev.millrace.steps;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A column read as exact decimals. DuckDB's cast rounds without a word, so the values are measured first and get a
 * type that holds every digit. A blank is null.
 */
final class NumberColumn {
    private static final int MAX_DIGITS = 38;

    /** Up to here a decimal is a long, and casts are a hundred times faster. */
    private static final int FAST_DIGITS = 18;

    /** The scale given to text that is no number. */
    private static final int NO_NUMBER = Integer.MAX_VALUE;

    private final Field field;
    private final Survey survey;
    private final Supplier<String> scale;
    private final Supplier<String> largest;

    NumberColumn(Field field, Survey survey) {
        this.field = field;
        this.survey = survey;
        Supplier<Optional<Glance.Digits>> plain = survey.glance().digits(field);
        scale = survey.ask(
                "coalesce(max(%s), 0)".formatted(scaleOfValue()),
                () -> plain.get().map(digits -> Integer.toString(digits.fraction())));
        largest = survey.ask(
                "least(coalesce(max(abs(TRY_CAST(%s AS DOUBLE))), 0), 1e300)".formatted(field.sql()),
                () -> plain.get().map(digits -> "1e" + (digits.whole() - 1)));
    }

    /** SQL for the column's decimal. */
    String value() {
        return cast(field.sql(), List.of());
    }

    /** Casts text to a type that holds both the column's values and {@code others}. */
    String cast(String text, List<BigDecimal> others) {
        long fraction = scale();
        long whole = wholeDigits(new BigDecimal(largest.get()));
        for (BigDecimal other : others) {
            fraction = Math.max(fraction, other.scale());
            whole = Math.max(whole, wholeDigits(other));
        }
        if (whole + fraction > MAX_DIGITS) {
            throw StepError.NUMBER_TOO_LONG.because(
                    "the numbers for column '%s' need %s digits before the point and %s after it, and only %s in all are exact; round them first with a rule or a query"
                            .formatted(field.name(), whole, fraction, MAX_DIGITS));
        }
        int digits = whole + fraction <= FAST_DIGITS ? FAST_DIGITS : MAX_DIGITS;
        // The cast gives up on some exponents, as in 11e-2 with one whole digit. Digits times a power of ten is exact
        // too.
        return """
                coalesce(TRY_CAST(%1$s AS DECIMAL(%2$s, %3$s)), CAST(
                  TRY_CAST(regexp_replace(%1$s, '[.]|[eE].*', '', 'g') AS DECIMAL(38, 0))
                  * TRY_CAST('1e' || (TRY_CAST(regexp_extract(%1$s, '[eE](.*)', 1) AS INTEGER) - strlen(regexp_extract(%1$s, '[.](\\d*)', 1))) AS DECIMAL(38, %3$s))
                AS DECIMAL(%2$s, %3$s)))""".formatted(text, digits, fraction);
    }

    /** The text of a decimal that has the column's scale, less trailing zeros. */
    String text(String decimal) {
        String text = "CAST(%s AS VARCHAR)".formatted(decimal);
        return scale() == 0 ? text : "regexp_replace(%s, '\\.?0+$', '')".formatted(text);
    }

    private int scale() {
        int digits = Integer.parseInt(scale.get());
        if (digits == NO_NUMBER) {
            throw StepError.NOT_A_NUMBER.because(
                    "row %s of column '%s' is not a number such as -1234.5; correct it with findReplace, or remove the row with an earlier filter. Rows are counted in this step's input"
                            .formatted(survey.firstRow(scaleOfValue() + " = " + NO_NUMBER), field.name()));
        }
        return digits;
    }

    /** The commonest forms come first, as they are the cheapest to tell. */
    private String scaleOfValue() {
        return """
                CASE WHEN CAST(TRY_CAST(%1$s AS BIGINT) AS VARCHAR) = %1$s THEN 0
                WHEN regexp_full_match(%1$s, '-?\\d+\\.\\d+') THEN strlen(%1$s) - strpos(%1$s, '.')
                WHEN %2$s THEN 0
                WHEN regexp_full_match(%1$s, '[ \\t]*[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,3})?[ \\t]*')
                THEN strlen(regexp_extract(%1$s, '\\.(\\d*)', 1)) + coalesce(TRY_CAST(regexp_extract(%1$s, '[eE]-(\\d+)', 1) AS INTEGER), 0)
                ELSE %3$s END""".formatted(field.sql(), field.blank(), NO_NUMBER);
    }

    private static long wholeDigits(BigDecimal number) {
        return Math.max(1, (long) number.precision() - number.scale());
    }
}
