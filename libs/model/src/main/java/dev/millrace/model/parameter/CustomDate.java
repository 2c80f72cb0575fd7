package dev.millrace.model.parameter;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A number of periods before or after a moment, and optionally the start or the end of the period reached.
 *
 * @param asOf the moment to count from, as a date or a time; null for the job's
 */
@JsonDeserialize
public record CustomDate(
        Period period,
        int offset,
        Range range,
        Calendar calendar,
        @Nullable Integer fiscalYearStart,
        @Nullable String asOf,
        @Nullable String format)
        implements RelativeDate {
    private static final int MAX_YEARS = 1000;

    public enum Period {
        HOUR(1, ChronoUnit.HOURS),
        DAY(1, ChronoUnit.DAYS),
        WEEK(1, ChronoUnit.WEEKS),
        MONTH(1, ChronoUnit.MONTHS),
        QUARTER(3, ChronoUnit.MONTHS),
        YEAR(12, ChronoUnit.MONTHS);

        private final long length;
        private final ChronoUnit unit;

        Period(long length, ChronoUnit unit) {
            this.length = length;
            this.unit = unit;
        }

        ZonedDateTime add(ZonedDateTime time, long count) {
            return time.plus(count * length, unit);
        }

        ZonedDateTime start(ZonedDateTime time, int firstMonth) {
            LocalDate day = time.toLocalDate();
            return switch (this) {
                case HOUR -> time.truncatedTo(ChronoUnit.HOURS);
                case DAY -> day.atStartOfDay(time.getZone());
                case WEEK -> day.with(DayOfWeek.MONDAY).atStartOfDay(time.getZone());
                case MONTH, QUARTER, YEAR ->
                    day.withDayOfMonth(1)
                            .minusMonths(Math.floorMod(day.getMonthValue() - firstMonth, length))
                            .atStartOfDay(time.getZone());
            };
        }
    }

    public enum Range {
        DEFAULT,
        START,
        END
    }

    public enum Calendar {
        DEFAULT,
        FISCAL;

        List<Period> periods() {
            return this == FISCAL ? List.of(Period.QUARTER, Period.YEAR) : List.of(Period.values());
        }
    }

    public CustomDate {
        required(period, "period");
        range = requireNonNullElse(range, Range.DEFAULT);
        calendar = requireNonNullElse(calendar, Calendar.DEFAULT);
        if (!calendar.periods().contains(period)) {
            throw invalid(
                    "period", "INVALID_VALUE", "A fiscal period is quarter or year; choose one, or remove 'calendar'");
        }
        if (Math.abs(offset * period.length)
                > ChronoUnit.YEARS.getDuration().multipliedBy(MAX_YEARS).dividedBy(period.unit.getDuration())) {
            throw invalid(
                    "offset", "INVALID_VALUE", "The offset reaches more than 1,000 years away; use a smaller one");
        }
        if (fiscalYearStart != null && (calendar != Calendar.FISCAL || fiscalYearStart < 1 || fiscalYearStart > 12)) {
            throw invalid(
                    "fiscalYearStart",
                    "INVALID_VALUE",
                    "This must be a month from 1 to 12, and needs 'calendar: fiscal'");
        }
        Moments.check(asOf, "asOf");
        if (format != null) {
            DotNetFormat.parse(format);
        }
    }

    @Override
    public String text(ZonedDateTime now, int installationYearStart) {
        return spell(moment(now, installationYearStart));
    }

    String spell(ZonedDateTime moment) {
        return format == null ? Moments.spell(moment) : DotNetFormat.format(format, moment);
    }

    ZonedDateTime moment(ZonedDateTime now, int installationYearStart) {
        int firstMonth = calendar == Calendar.FISCAL ? requireNonNullElse(fiscalYearStart, installationYearStart) : 1;
        ZonedDateTime base =
                asOf == null ? now : Moments.parse(asOf, now.getZone()).orElseThrow();
        return switch (range) {
            case DEFAULT -> period.add(base, offset);
            case START -> startOfPeriod(base, offset, firstMonth);
            case END -> startOfPeriod(base, offset + 1, firstMonth).minus(1, ChronoUnit.MICROS);
        };
    }

    /** Counts from this period's start, since a clock change could push a later time of day into another period. */
    private ZonedDateTime startOfPeriod(ZonedDateTime base, int count, int firstMonth) {
        return period.start(period.add(period.start(base, firstMonth), count), firstMonth);
    }
}
