package dev.millrace.config.trigger;

import dev.millrace.config.definition.DefinitionCheck;
import dev.millrace.config.definition.Review;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.model.subscription.Triggers;
import dev.millrace.model.subscription.Triggers.Schedule;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Refuses schedules that can't fire, and chains of {@code after} that never end. */
@Singleton
final class TriggerCheck implements DefinitionCheck {
    private final Clock clock;

    TriggerCheck(Clock clock) {
        this.clock = clock;
    }

    @Override
    public void check(Definition saved, Review review) {
        if (!(saved instanceof Subscription subscription)) {
            return;
        }
        Triggers triggers = subscription.triggers();
        List<Schedule> firing = new ArrayList<>();
        for (int index = 0; index < triggers.schedule().size(); index++) {
            Schedule schedule = triggers.schedule().get(index);
            String path = "triggers.schedule[" + index + "].cron";
            Optional<String> flaw = flawOf(schedule);
            flaw.ifPresent(message -> review.error(path, "INVALID_CRON", message));
            if (flaw.isEmpty()) {
                checkOverlap(schedule, firing, path, review);
                firing.add(schedule);
            }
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

    /** A slot gets one job. That is harmless where only the modes differ, but other parameters mean other data. */
    private void checkOverlap(Schedule schedule, List<Schedule> earlier, String path, Review review) {
        earlier.stream()
                .filter(other -> !other.parameters().equals(schedule.parameters()))
                .flatMap(other -> Timetable.nextShared(other, schedule, clock.instant()).stream())
                .findFirst()
                .ifPresent(slot -> review.warn(
                        path,
                        "SCHEDULES_OVERLAP",
                        "An earlier schedule with other parameters also fires at %s, and only one of them will get a job; move them apart, or use two subscriptions"
                                .formatted(slot)));
    }

    private static boolean follows(Subscription subscription, String leader, Set<String> seen, Review review) {
        return subscription.name().equals(leader)
                || (seen.add(subscription.name())
                        && subscription.triggers().after().stream()
                                .flatMap(after -> review.find(Subscription.class, after.subscription()).stream())
                                .anyMatch(earlier -> follows(earlier, leader, seen, review)));
    }
}
