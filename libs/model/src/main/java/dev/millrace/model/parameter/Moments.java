package dev.millrace.model.parameter;

import static dev.millrace.model.json.Fields.invalid;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates and times as users write and read them. */
public final class Moments {
    private static final Pattern SHAPE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d.*");
    private static final Pattern LOCAL_TIMESTAMP =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(\\.\\d{0,5}[1-9])?");
    private static final DateTimeFormatter TIMESTAMP = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.MICRO_OF_SECOND, 0, 6, true)
            .toFormatter(Locale.ROOT);
    private static final DateTimeFormatter LENIENT = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .optionalStart()
            .appendOffset("+HH:mm", "Z")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private Moments() {}

    /** A date for the start of a day, else a timestamp; both in the moment's own time zone. */
    static String spell(ZonedDateTime moment) {
        LocalDate day = moment.toLocalDate();
        return moment.equals(day.atStartOfDay(moment.getZone())) ? day.toString() : TIMESTAMP.format(moment);
    }

    /** Whether the text is a timestamp just as {@link #spell} writes one. */
    static boolean isLocalTimestamp(String text) {
        return LOCAL_TIMESTAMP.matcher(text).matches();
    }

    static void check(@Nullable String text, String field) {
        if (text != null && parse(text, ZoneOffset.UTC).isEmpty()) {
            throw invalid(
                    field, "INVALID_VALUE", "This must be a date or a time, as in 2027-05-17 or 2027-05-17T08:30:00Z");
        }
    }

    /** Reads an ISO date, or a date and a time. Without an offset of its own, it is in the given zone. */
    public static Optional<ZonedDateTime> parse(String text, ZoneId zone) {
        if (!SHAPE.matcher(text).matches()) {
            return Optional.empty();
        }
        String timestamp = text.length() == "2027-01-02".length() ? text + "T00:00" : text.replace(' ', 'T');
        try {
            TemporalAccessor parsed = LENIENT.parseBest(timestamp, ZonedDateTime::from, LocalDateTime::from);
            return Optional.of(
                    parsed instanceof ZonedDateTime zoned
                            ? zoned
                            : LocalDateTime.from(parsed).atZone(zone));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
