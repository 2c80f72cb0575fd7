package dev.millrace.config.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.job.Mode;
import dev.millrace.model.subscription.Triggers.Schedule;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimetableTest {
    private static Schedule schedule(String cron, String zone, Mode mode) {
        return new Schedule(cron, ZoneId.of(zone), mode, Map.of());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            30 2 * * *        | Europe/Paris | 2031-03-29T12:00:00Z | 2031-03-30T01:00:00Z 2031-03-31T00:30:00Z
            30 2 * * *        | Europe/Paris | 2031-10-25T12:00:00Z | 2031-10-26T00:30:00Z 2031-10-27T01:30:00Z
            30 2 * * *        | Europe/Paris | 2031-10-26T01:10:00Z | 2031-10-27T01:30:00Z
            */30 * * * *      | Europe/Paris | 2031-03-30T00:20:00Z | 2031-03-30T00:30:00Z 2031-03-30T01:00:00Z 2031-03-30T01:30:00Z
            0 0 29 2 *        | UTC          | 2029-01-01T00:00:00Z | 2032-02-29T00:00:00Z
            0 9 1 * MON       | Asia/Kolkata | 2027-03-29T03:30:00Z | 2027-04-01T03:30:00Z 2027-04-05T03:30:00Z
            0 0 * * 0         | UTC          | 2027-01-02T00:00:00Z | 2027-01-03T00:00:00Z 2027-01-10T00:00:00Z
            * * * * *         | UTC          | 2027-01-02T00:00:59.999Z | 2027-01-02T00:01:00Z 2027-01-02T00:02:00Z
            """)
    void firesAtTheseInstants(String cron, String zone, Instant after, String expected) {
        String[] instants = expected.split(" ");
        assertThat(Timetable.firings(List.of(schedule(cron, zone, Mode.DELTA)), after)
                        .limit(instants.length)
                        .map(Instant::toString))
                .containsExactly(instants);
    }

    @Test
    void anOutageIsCaughtUpByOneJobAndAFullOneWins() {
        Schedule hourly = schedule("0 * * * *", "UTC", Mode.DELTA);
        Schedule nightly = schedule("0 2 * * *", "UTC", Mode.FULL);
        Instant from = Instant.parse("2027-01-02T01:00:00Z");
        Instant to = Instant.parse("2027-01-02T03:10:00Z");
        assertThat(DueSlots.between(List.of(hourly), from, to).chosen())
                .contains(new DueSlots.Slot(hourly, Instant.parse("2027-01-02T03:00:00Z")));
        DueSlots both = DueSlots.between(List.of(hourly, nightly), from, to);
        assertThat(both.chosen()).contains(new DueSlots.Slot(nightly, Instant.parse("2027-01-02T02:00:00Z")));
        assertThat(both.skipped()).hasSize(3);
    }
}
