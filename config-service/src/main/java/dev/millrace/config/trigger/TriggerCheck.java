package dev.millrace.config.trigger;

import dev.millrace.config.definition.DefinitionCheck;
import dev.millrace.config.definition.Review;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.model.subscription.Triggers;
import dev.millrace.model.subscription.Triggers.Schedule;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Refuses schedules that can't fire, and chains of {@code after} that never end. */
@Singleton
final class TriggerCheck implements DefinitionCheck {
    @Override
    public void check(Definition saved, Review review) {
        if (!(saved instanceof Subscription subscription)) {
            return;
        }
        Triggers triggers = subscription.triggers();
        for (int index = 0; index < triggers.schedule().size(); index++) {
            Schedule schedule = triggers.schedule().get(index);
            String path = "triggers.schedule[" + index + "].cron";
            flawOf(schedule).ifPresent(message -> review.error(path, "INVALID_CRON", message));
        }
        for (int index = 0; index < triggers.after().size(); index++) {
            String path = "triggers.after[" + index + "].subscription";
            review.require(Subscription.class, triggers.after().get(index).subscription(), path)
                    .ifPresent(leader -> {
                        if (follows(leader, subscription.name(), new HashSet<>(), review)) {
                            review.error(
                                    path,
                                    "TRIGGER_CYCLE",
                                    "'%s' itself runs after '%s', so they would start each other for ever; remove one 'after'"
                                            .formatted(leader.name(), subscription.name()));
                        } else if (leader.testMode()) {
                            review.warn(
                                    path,
                                    "LEADER_IN_TEST_MODE",
                                    "'%s' is in test mode, so its jobs start no others; set its 'testMode: false'"
                                            .formatted(leader.name()));
                        }
                    });
        }
    }

    private static Optional<String> flawOf(Schedule schedule) {
        try {
            return Timetable.next(schedule, Instant.EPOCH).isPresent()
                    ? Optional.empty()
                    : Optional.of("'%s' names a day that never comes; check the day and the month"
                            .formatted(schedule.cron()));
        } catch (IllegalArgumentException e) {
            return Optional.of("'%s' is not minute, hour, day, month and weekday, as in '30 2 * * MON-FRI': %s"
                    .formatted(schedule.cron(), e.getMessage()));
        }
    }

    private static boolean follows(Subscription subscription, String leader, Set<String> seen, Review review) {
        return subscription.name().equals(leader)
                || (seen.add(subscription.name())
                        && subscription.triggers().after().stream()
                                .flatMap(after -> review.find(Subscription.class, after.subscription()).stream())
                                .anyMatch(earlier -> follows(earlier, leader, seen, review)));
    }
}
