package dev.millrace.config.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Review;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.job.Mode;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.model.subscription.Triggers.Schedule;
import dev.millrace.testing.Requests;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimetableTest {
    private static final TriggerCheck CHECK =
            new TriggerCheck(Clock.fixed(Instant.parse("2027-01-02T00:00:00Z"), ZoneOffset.UTC));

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

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {schedule: {cron: '0 0 30 2 *'}}                       | INVALID_CRON
            {schedule: {cron: '0 0 0 * * ?'}}                      | INVALID_CRON
            {schedule: {cron: '61 * * * *'}}                       | INVALID_CRON
            {after: [{subscription: second}]}                      | TRIGGER_CYCLE
            {after: [{subscription: first}]}                       | TRIGGER_CYCLE
            {after: [{subscription: nobody}]}                      | UNKNOWN_SUBSCRIPTION
            """)
    void aTriggerThatCannotWorkIsRefused(String triggers, String code) {
        Subscription first = Requests.definition(
                "{kind: Subscription, name: first, triggers: " + triggers + "}", Subscription.class);
        Subscription second = Requests.definition(
                "{kind: Subscription, name: second, triggers: {after: [{subscription: first}]}}", Subscription.class);
        Review review = new Review(Definitions.BUILT_IN.with(List.of(first, second)));
        CHECK.check(first, review);
        assertThat(review.errors()).extracting(Problem::code).containsExactly(code);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            cron: '0 2 * * *', parameters: {region: EU}                         | 2027-01-02T02:00:00Z
            cron: '0 4 1 * *', timeZone: Europe/Paris, parameters: {region: EU} | 2027-04-01T02:00:00Z
            cron: '5 2 * * *', parameters: {region: EU}                         |
            cron: '0 2 * * SUN', mode: full, parameters: {region: US}           |
            """)
    void schedulesWithOtherParametersAreWarnedOfASharedSlot(String second, @Nullable String slot) {
        Subscription subscription = Requests.definition(
                "{kind: Subscription, name: s, triggers: {schedule: [{cron: '0 2 * * *', parameters: {region: US}}, {%s}]}}"
                        .formatted(second),
                Subscription.class);
        Review review = new Review(Definitions.BUILT_IN);

        CHECK.check(subscription, review);

        assertThat(review.warnings())
                .hasSize(slot == null ? 0 : 1)
                .allSatisfy(warning -> assertThat(warning.message()).contains(slot));
    }
}
