package dev.millrace.extract.file.format;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.extract.Conversions;
import dev.millrace.model.extract.SourceFormat;
import dev.millrace.model.extract.TargetType;
import dev.millrace.model.parameter.DateParser;
import java.time.DateTimeException;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a file writes numbers and dates: {@code format.decimal} and {@code format.dateFormat}. */
final class Notation {
    private static final String GROUPED =
            "[+-]?(\\d*|[1-9]\\d{0,2}(?<mark>[%s\\h'’])\\d{3}(\\k<mark>\\d{3})*)(%s\\d*)?([eE][+-]?\\d+)?";
    private static final Pattern WITH_COMMA = Pattern.compile(GROUPED.formatted(".", ","));
    private static final Pattern WITH_POINT = Pattern.compile(GROUPED.formatted(",", "\\."));
    private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2}\\.\\d{3}");

    private static final String NO_VALUE =
            "for a word such as N/A or a unit, take the column out of 'types' and convert it in a query, as in CAST(NULLIF(x, 'N/A') AS numeric); else ";
    private static final Pattern DIGITS_AND_MARKS = Pattern.compile("[+-]?[\\d.,\\h'’]*\\d[.,]?([eE][+-]?\\d+)?");

    private final SourceFormat format;
    private final boolean semicolons;
    private final @Nullable DateParser dates;

    /** @param semicolons whether they part the file's cells, as they do where a point marks thousands */
    Notation(SourceFormat format, boolean semicolons) {
        this.semicolons = semicolons;
        this.format = format;
        dates = format.dateFormat() == null ? null : new DateParser(format.dateFormat());
    }

    /**
     * Spells a value as one of a type. A blank is null, unless it is to be text. Throws {@link IllegalArgumentException}
     * if it does not fit.
     *
     * @param typed whether the file holds it as a number or a date, so that it has no notation; 20270131 still has one
     */
    @Nullable
    String convert(String value, TargetType type, boolean typed) {
        String text = value.strip();
        if (text.isEmpty() && type.base() != TargetType.Base.TEXT) {
            return null;
        }
        return switch (type.base()) {
            case SMALLINT, INTEGER, BIGINT, NUMERIC, DOUBLE ->
                Conversions.convert(typed ? text : number(text, type), type);
            case DATE, TIMESTAMP, TIMESTAMPTZ ->
                text.startsWith("0000-00-00")
                        ? null
                        : Conversions.convert(typed && text.contains("-") ? text : date(text), type);
            case TEXT, BOOLEAN, UUID, JSON, JSONB -> Conversions.convert(value, type);
        };
    }

    /** The way out for a value that does not fit. */
    String advice(String value, TargetType type) {
        String option =
                switch (type.base()) {
                    case SMALLINT, INTEGER, BIGINT, NUMERIC, DOUBLE ->
                        DIGITS_AND_MARKS.matcher(value.strip()).matches()
                                ? "set format.decimal to \",\" for 1.234,50 or to \".\" for 1,234.50 (it is %s), "
                                        .formatted(format.decimal() == null ? "not set" : '"' + format.decimal() + '"')
                                : NO_VALUE;
                    case DATE, TIMESTAMP, TIMESTAMPTZ ->
                        value.chars().anyMatch(Character::isDigit)
                                ? "set format.dateFormat to match it (it is %s), "
                                        .formatted(requireNonNullElse(format.dateFormat(), "yyyy-MM-dd"))
                                : NO_VALUE;
                    case TEXT, BOOLEAN, UUID, JSON, JSONB -> "";
                };
        return option + "correct the value, or choose another type under 'types'";
    }

    private String number(String text, TargetType type) {
        if (format.decimal() == null) {
            // Where the type has no room for three decimals, 1.000 is as likely a thousand as one.
            boolean hasRoom = type.base() == TargetType.Base.DOUBLE
                    || type.equals(TargetType.of(TargetType.Base.NUMERIC))
                    || type.scale() >= 3;
            if ((semicolons || !hasRoom) && MAYBE_THOUSANDS.matcher(text).matches()) {
                throw new IllegalArgumentException("The point may be a thousands mark");
            }
            return text;
        }
        Matcher number = (format.decimal().equals(",") ? WITH_COMMA : WITH_POINT).matcher(text);
        if (!number.matches()) {
            throw new IllegalArgumentException("The number is written in another way");
        }
        String mark = number.group("mark");
        return (mark == null ? text : text.replace(mark, "")).replace(',', '.');
    }

    private String date(String text) {
        try {
            return dates == null ? text : dates.toIso(text);
        } catch (DateTimeException e) {
            // The cause would carry the value into a log.
            throw new IllegalArgumentException("The date is written in another way");
        }
    }
}
