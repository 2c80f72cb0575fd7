package dev.millrace.config.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Review;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.testing.Requests;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TriggerCheckTest {
    private static final TriggerCheck CHECK = new TriggerCheck();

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
}
