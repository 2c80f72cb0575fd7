package dev.millrace.config.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.job.Trigger;
import dev.millrace.model.subscription.Triggers.Schedule;
import dev.millrace.testing.Requests;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DueSlotsTest {
    private static final Instant FROM = Instant.parse("2027-01-02T01:00:00Z");
    private static final Instant TO = Instant.parse("2027-01-04T03:10:00Z");

    private static DueSlots due(String own, String ofTheQuery, String schedules) {
        return due(own, ofTheQuery, schedules, FROM, TO);
    }

    private static DueSlots due(String own, String ofTheQuery, String schedules, Instant from, Instant to) {
        Requests requests = Requests.of("""
                {kind: Query, name: q, sql: SELECT 1 AS a, parameters: [%s], output: {file: result}}
                ---
                {kind: Subscription, name: s, parameters: [%s], steps: [{query: q}], triggers: {schedule: [%s]}}
                """.formatted(ofTheQuery, own, schedules));
        List<Schedule> all = requests.plan().subscription().triggers().schedule();
        return DueSlots.between(
                all,
                from,
                to,
                (schedule, time) -> Slot.of(
                        Trigger.schedule(time, schedule.timeZone()),
                        schedule.mode(),
                        requests.overrides(schedule.parameters()).plan(),
                        1));
    }

    /** A job is written as its slot's day and hour. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `` | `` | {cron: '0 * * * *'} | 04T03
            `` | `` | {cron: '0 * * * *'}, {cron: '0 2 3 * *', mode: full} | 03T02
            {name: d, type: relativeDate, value: yesterday} | `` | {cron: '0 * * * *'} | 02T23 03T23 04T03
            {name: d, type: relativeDate, value: startOfLastMonth} | `` | {cron: '0 2 * * *'} | 04T02
            `` | {name: d, type: relativeDate, value: yesterday} | {cron: '0 2 * * *'} | 02T02 03T02 04T02
            {name: d, type: date} | `` | {cron: '0 2 * * *', parameters: {d: yesterday}} | 02T02 03T02 04T02
            {name: d, type: date} | `` | {cron: '0 2 * * *'} | 04T02
            {name: d, type: relativeDate, value: today} | `` | {cron: '0 2 * * *', parameters: {d: '2020-01-01'}} | 04T02
            {name: c, type: string} | `` | {cron: '0 2 * * *', parameters: {c: FR}}, {cron: '0 2 * * *', parameters: {c: DE}} | 04T02 04T02
            {name: c, type: string} | `` | {cron: '0 3 * * *', parameters: {c: FR}}, {cron: '0 2 * * *', mode: full, parameters: {c: DE}} | 04T02 04T03
            """)
    void anOutageIsCaughtUpByOneJobForEachSetOfValues(String own, String ofTheQuery, String schedules, String jobs) {
        assertThat(due(own, ofTheQuery, schedules).chosen())
                .extracting(slot -> slot.time().toString().substring(8, 13))
                .containsExactly(jobs.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            startOfLastHour                                     | 0
            {period: hour, offset: -1, range: start, format: o} | 1
            today                                               | 1
            now                                                 | 1
            """)
    void theRepeatedHourGetsAJobUnlessTheNextSlotWouldDeliverItsRowsAgain(String date, int jobs) {
        Instant secondTwoOClock = Instant.parse("2031-10-26T01:00:00Z");

        DueSlots slots = due(
                "{name: d, type: relativeDate, value: %s}".formatted(date),
                "",
                "{cron: '0 * * * *', timeZone: Europe/Paris}",
                secondTwoOClock,
                secondTwoOClock);

        assertThat(slots.chosen()).hasSize(jobs);
        assertThat(slots.skipped()).hasSize(1 - jobs);
    }

    @Test
    void theOtherSlotsAreRecordedAndTheNextOneIsKnown() {
        DueSlots slots = due("", "", "{cron: '0 2 * * *'}");

        assertThat(slots.skipped())
                .map(Instant::toString)
                .containsExactly("2027-01-02T02:00:00Z", "2027-01-03T02:00:00Z");
        assertThat(slots.next()).contains(Instant.parse("2027-01-05T02:00:00Z"));
    }

    @Test
    void whatIsTooMuchForOneTurnStaysDue() {
        DueSlots slots = due("{name: d, type: relativeDate, value: now}", "", "{cron: '* * * * *'}");

        assertThat(slots.chosen()).hasSize(100);
        assertThat(slots.skipped()).isEmpty();
        assertThat(slots.next()).contains(FROM.plusSeconds(100 * 60));
    }
}
