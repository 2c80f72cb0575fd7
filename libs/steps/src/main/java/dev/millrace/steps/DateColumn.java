package dev.millrace.steps;

import static java.util.Objects.requireNonNullElse;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A column read as instants, in microseconds. A date is its midnight, a time with no offset is UTC, and a blank is null. */
final class DateColumn {
    private final Field field;
    private final @Nullable String format;
    private final Survey survey;
    private final Supplier<Long> unreadable;

    /** {@code format} is a .NET date format, or null for ISO. */
    DateColumn(Field field, @Nullable String format, Survey survey) {
        this.field = field;
        this.format = format;
        this.survey = survey;
        unreadable = survey.count(isUnreadable());
    }

    String value() {
        if (unreadable.get() > 0) {
            throw StepError.NOT_A_DATE.because(
                    "row %s of column '%s' is not a date written as %s; set 'format' to match it, or remove the row with an earlier filter. Rows are counted in this step's input"
                            .formatted(survey.firstRow(isUnreadable()), field.name(), spelling()));
        }
        return instant(field.sql(), format);
    }

    /** A value to compare the column with, written in ISO or in the column's format. */
    String operand(String template, Workspace workspace) {
        String text = workspace.literal(template);
        String instant =
                workspace.value("SELECT coalesce(%s, %s)".formatted(instant(text, null), instant(text, format)));
        if (instant == null) {
            throw StepError.NOT_A_DATE.because("column '%s' is compared with '%s', which is not a date; write it as %s"
                    .formatted(field.name(), template, spelling()));
        }
        return instant;
    }

    private String spelling() {
        return requireNonNullElse(format, "yyyy-MM-dd");
    }

    private String isUnreadable() {
        return "%s IS NULL AND NOT (%s)".formatted(instant(field.sql(), format), field.blank());
    }

    private static String instant(String text, @Nullable String format) {
        String pattern = format == null ? null : Strptime.pattern(format);
        String parsed = pattern == null ? "TRY_CAST(%s AS TIMESTAMPTZ)".formatted(text) : Strptime.parse(text, pattern);
        // Where a full year belongs, DuckDB would take 27 for the year 0027.
        return pattern == null || pattern.contains("%Y")
                ? "CASE WHEN regexp_matches(%s, '\\d{4}') THEN epoch_us(%s) END".formatted(text, parsed)
                : "epoch_us(%s)".formatted(parsed);
    }
}
