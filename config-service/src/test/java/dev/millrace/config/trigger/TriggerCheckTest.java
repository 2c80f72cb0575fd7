package dev.millrace.config.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Review;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.testing.Requests;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TriggerCheckTest {
    private static final TriggerCheck CHECK =
            new TriggerCheck(Clock.fixed(Instant.parse("2027-01-02T00:00:00Z"), ZoneOffset.UTC));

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
