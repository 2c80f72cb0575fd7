package dev.millrace.model.parameter;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.json.Fields;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Reads dates that are written in a {@link DotNetFormat}. It fills in no century, day or half of the day. */
public final class DateParser {
    private final DateTimeFormatter formatter;
    private final boolean yearDayMonth;

    /** @param format one that {@link #check} has passed; if it has no time of day, a value may still end in one */
    public DateParser(String format) {
        List<DotNetFormat.Part> parts = DotNetFormat.parse(format).parts();
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        for (int index = 0; index < parts.size(); index++) {
            if (parts.get(index) instanceof DotNetFormat.Field field) {
                append(builder, field, touchesDigits(parts, index - 1) || touchesDigits(parts, index + 1));
            } else if (isOptionalPoint(parts, index)) {
                builder.optionalStart().appendLiteral('.').optionalEnd();
            } else {
                builder.appendLiteral(((DotNetFormat.Literal) parts.get(index)).text());
            }
        }
        String letters = letters(parts);
        if (!letters.matches(".*[Hh].*")) {
            builder.appendPattern("[ H:mm[:ss").appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true);
        }
        formatter = builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
        yearDayMonth = letters.startsWith("ydM");
    }

    /** Fails as an invalid {@code field} unless the format tells a day, and any time in it, beyond doubt. */
    public static void check(String format, String field) {
        List<DotNetFormat.Part> parts;
        try {
            parts = DotNetFormat.parse(format).parts();
        } catch (InvalidDefinition e) {
            throw Fields.invalid(field, "INVALID_FORMAT", e.problems().get(0).message());
        }
        String letters = letters(parts);
        String problem = null;
        if (parts.stream()
                .anyMatch(
                        part -> part instanceof DotNetFormat.Field year && year.letter() == 'y' && year.count() < 3)) {
            problem =
                    "has a year of two digits, whose century would be a guess; have the file written with yyyy, or leave the column as text and add the century in a query";
        } else if (!Stream.of("y", "M", "d").allMatch(letters::contains)) {
            problem = "needs a year, a month and a day, as in dd.MM.yyyy; letter case counts";
        } else if (letters.contains("h") && !letters.contains("t")) {
            problem = "counts hours to 12 with no AM or PM; write HH, or add tt";
        } else if (letters.matches("[^Hh]*[msfF][^Hh]*")) {
            problem = "has minutes or seconds but no hour; add HH, or write MM for the month";
        }
        if (problem != null) {
            throw Fields.invalid(field, "INVALID_FORMAT", "The date format `%s` %s".formatted(format, problem));
        }
    }

    /**
     * The value in ISO form. One that is not in the format comes back as it is, since it may be ISO already. Throws
     * {@link DateTimeException} where that would swap days and months.
     */
    public String toIso(String value) {
        try {
            TemporalAccessor parsed = formatter.parse(value);
            return OffsetDateTime.of(
                            LocalDate.from(parsed),
                            requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT),
                            requireNonNullElse(parsed.query(TemporalQueries.offset()), ZoneOffset.UTC))
                    .toString();
        } catch (DateTimeException e) {
            if (yearDayMonth) {
                throw e;
            }
            return value;
        }
    }

    /** @param packed whether other digits touch the field, so that only its width tells where it ends */
    private static void append(DateTimeFormatterBuilder builder, DotNetFormat.Field field, boolean packed) {
        int count = field.count();
        String number = packed ? "%1$s%1$s".formatted(field.letter()) : String.valueOf(field.letter());
        switch (field.letter()) {
            case 'y' -> builder.appendValue(ChronoField.YEAR, 4);
            case 'M' -> builder.appendPattern(count <= 2 ? number : "M".repeat(Math.min(count, 4)));
            case 'd' -> builder.appendPattern(count <= 2 ? number : "E".repeat(Math.min(count, 4)));
            case 'f' ->
                builder.appendFraction(ChronoField.NANO_OF_SECOND, packed ? count : 1, packed ? count : 9, false);
            case 'F' -> builder.appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, false);
            case 't' ->
                builder.appendText(
                        ChronoField.AMPM_OF_DAY, count == 1 ? Map.of(0L, "A", 1L, "P") : Map.of(0L, "AM", 1L, "PM"));
            case 'z', 'K' ->
                builder.appendPattern("[XXX][XX]")
                        .optionalStart()
                        .appendOffset("+H", "Z")
                        .optionalEnd();
            case 'g' -> builder.appendLiteral("A.D.");
            default -> builder.appendPattern(number);
        }
    }

    /** The letters of the fields, but for a weekday's. */
    private static String letters(List<DotNetFormat.Part> parts) {
        StringBuilder letters = new StringBuilder();
        for (DotNetFormat.Part part : parts) {
            if (part instanceof DotNetFormat.Field field && (field.letter() != 'd' || field.count() <= 2)) {
                letters.append(field.letter());
            }
        }
        return letters.toString();
    }

    private static boolean touchesDigits(List<DotNetFormat.Part> parts, int index) {
        return index >= 0
                && index < parts.size()
                && parts.get(index) instanceof DotNetFormat.Field field
                && ("yHhmsfF".indexOf(field.letter()) >= 0
                        || ("Md".indexOf(field.letter()) >= 0 && field.count() <= 2));
    }

    /** .NET leaves out the point before an F that has no digits. */
    private static boolean isOptionalPoint(List<DotNetFormat.Part> parts, int index) {
        return parts.get(index).equals(new DotNetFormat.Literal("."))
                && index + 1 < parts.size()
                && parts.get(index + 1) instanceof DotNetFormat.Field next
                && next.letter() == 'F';
    }
}
