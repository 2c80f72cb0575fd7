package dev.millrace.model.parameter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.json.Json;
import dev.millrace.model.json.YamlText;
import dev.millrace.model.parameter.CustomDate.Calendar;
import dev.millrace.model.parameter.CustomDate.Period;
import dev.millrace.model.parameter.CustomDate.Range;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RelativeDateTest {
    private static final ZonedDateTime NOW = ZonedDateTime.parse("2027-05-17T08:30:00+02:00[Europe/Paris]");
    private static final int FISCAL_YEAR_START = 2;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            now                        | 2027-05-17 08:30:00
            today                      | 2027-05-17
            yesterday                  | 2027-05-16
            endOfYesterday             | 2027-05-16 23:59:59.999999
            startOfThisWeek            | 2027-05-17
            startOfLastMonth           | 2027-04-01
            endOfLastQuarter           | 2027-03-31 23:59:59.999999
            startOfFirstQuarter        | 2027-01-01
            endOfFourthFiscalQuarter   | 2028-01-31 23:59:59.999999
            startOfLastFiscalYear      | 2026-02-01
            {period: day, offset: -7}  | 2027-05-10 08:30:00
            {period: hour, offset: -1, range: start}                  | 2027-05-17 07:00:00
            {period: month, offset: -1, asOf: 2027-03-31}             | 2027-02-28
            {period: week, range: start, asOf: "2027-05-16 23:00"}    | 2027-05-10
            {period: day, asOf: "2027-05-16T23:00:00Z", format: zzz}  | +00:00
            {period: day, range: start, format: o}                    | 2027-05-17T00:00:00.0000000+02:00
            {period: quarter, offset: -1, range: start, calendar: fiscal}                        | 2027-02-01
            {period: year, range: start, calendar: fiscal, fiscalYearStart: 4, asOf: 2027-02-10} | 2026-04-01
            """)
    void countsFromNowInItsTimeZone(String yaml, String expected) {
        assertThat(read(yaml).text(NOW, FISCAL_YEAR_START)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            lastTuesday                           | value: 'lastTuesday' is no preset
            {offset: 1}                           | value.period:
            {period: month, calendar: fiscal}     | value.period: A fiscal period is quarter or year
            {period: year, fiscalYearStart: 4}    | value.fiscalYearStart:
            {period: year, offset: 2000000000}    | value.offset:
            {period: day, asOf: 2027-02-30}       | value.asOf:
            {period: day, format: h}              | value.format:
            """)
    void refusesWithThePath(String yaml, String message) {
        assertThatThrownBy(() -> read(yaml))
                .isInstanceOf(InvalidDefinition.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void periodsHoldTheirMomentAndFollowOneAnotherAcrossClockChanges() {
        List<ZoneId> zones = Stream.of("UTC", "Europe/Paris", "America/Santiago", "Asia/Kathmandu")
                .map(ZoneId::of)
                .toList();
        Random random = new Random(5);
        for (int i = 0; i < 20_000; i++) {
            ZonedDateTime now = Instant.ofEpochSecond(random.nextLong(1_600_000_000L, 1_900_000_000L))
                    .atZone(zones.get(random.nextInt(zones.size())));
            Calendar calendar = Calendar.values()[random.nextInt(2)];
            Period period =
                    calendar.periods().get(random.nextInt(calendar.periods().size()));
            int firstMonth = random.nextInt(1, 13);
            BiFunction<Integer, Range, ZonedDateTime> edge = (offset, range) ->
                    new CustomDate(period, offset, range, calendar, null, null, null).moment(now, firstMonth);
            int offset = random.nextInt(-30, 30);

            assertThat(now).isBetween(edge.apply(0, Range.START), edge.apply(0, Range.END));
            assertThat(edge.apply(offset, Range.END))
                    .isAfter(edge.apply(offset, Range.START))
                    .isEqualTo(edge.apply(offset + 1, Range.START).minusNanos(1_000));
        }
    }

    private static RelativeDate read(String yaml) {
        JsonNode parameter = YamlText.document("{name: p, type: relativeDate, value: %s}".formatted(yaml));
        return ((Parameter.Relative) Json.PUBLIC.bind(parameter, Parameter.class)).value();
    }
}
