package dev.millrace.config.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.job.Mode;
import dev.millrace.model.subscription.Triggers.Schedule;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimetableTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            30 2 * * *        | Europe/Paris | 2031-03-29T12:00:00Z | 2031-03-30T01:00:00Z 2031-03-31T00:30:00Z
            30 2 * * *        | Europe/Paris | 2031-10-25T12:00:00Z | 2031-10-26T00:30:00Z 2031-10-27T01:30:00Z
            30 2 * * *        | Europe/Paris | 2031-10-26T01:10:00Z | 2031-10-27T01:30:00Z
            */30 * * * *      | Europe/Paris | 2031-03-30T00:20:00Z | 2031-03-30T00:30:00Z 2031-03-30T01:00:00Z 2031-03-30T01:30:00Z
            0 * * * *         | Europe/Paris | 2031-10-25T23:45:00Z | 2031-10-26T00:00:00Z 2031-10-26T01:00:00Z 2031-10-26T02:00:00Z
            */30 * * * *      | Europe/Paris | 2031-10-26T00:10:00Z | 2031-10-26T00:30:00Z 2031-10-26T01:00:00Z 2031-10-26T01:30:00Z 2031-10-26T02:00:00Z
            15 0-6 * * *      | Europe/Paris | 2031-10-26T01:10:00Z | 2031-10-26T01:15:00Z 2031-10-26T02:15:00Z
            30 2,3 * * *      | Europe/Paris | 2031-10-26T00:00:00Z | 2031-10-26T00:30:00Z 2031-10-26T02:30:00Z
            0 */2 * * *       | Europe/Paris | 2031-10-25T23:00:00Z | 2031-10-26T00:00:00Z 2031-10-26T03:00:00Z
            0 * * * MON       | Europe/Paris | 2031-10-25T12:00:00Z | 2031-10-26T23:00:00Z
            0 * * * SAT       | America/Santiago | 2024-04-07T01:30:00Z | 2024-04-07T02:00:00Z 2024-04-07T03:00:00Z 2024-04-13T04:00:00Z
            */15 * * * *      | Australia/Lord_Howe | 2024-04-06T14:40:00Z | 2024-04-06T14:45:00Z 2024-04-06T15:00:00Z 2024-04-06T15:15:00Z 2024-04-06T15:30:00Z
            0 0 29 2 *        | UTC          | 2029-01-01T00:00:00Z | 2032-02-29T00:00:00Z
            0 9 1 * MON       | Asia/Kolkata | 2027-03-29T03:30:00Z | 2027-04-01T03:30:00Z 2027-04-05T03:30:00Z
            0 0 * * 0         | UTC          | 2027-01-02T00:00:00Z | 2027-01-03T00:00:00Z 2027-01-10T00:00:00Z
            * * * * *         | UTC          | 2027-01-02T00:00:59.999Z | 2027-01-02T00:01:00Z 2027-01-02T00:02:00Z
            """)
    void firesAtTheseInstants(String cron, String zone, Instant after, String expected) {
        String[] instants = expected.split(" ");
        assertThat(Timetable.firings(List.of(new Schedule(cron, ZoneId.of(zone), Mode.DELTA, Map.of())), after)
                        .limit(instants.length)
                        .map(Instant::toString))
                .containsExactly(instants);
    }
}
