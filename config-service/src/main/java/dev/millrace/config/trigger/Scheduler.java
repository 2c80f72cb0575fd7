package dev.millrace.config.trigger;

import dev.millrace.config.Control;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.DefinitionsChanged;
import dev.millrace.config.definition.Key;
import dev.millrace.config.definition.Plans;
import dev.millrace.config.job.JobBoard;
import dev.millrace.config.job.Jobs;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Trigger;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.model.subscription.Triggers.Schedule;
import io.quarkus.scheduler.Scheduled;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.List;

/** Starts scheduled jobs. Each subscription has one row with its next firing, which moves on with the job's creation. */
@Singleton
public final class Scheduler {
    private static final String DUE = "SELECT subscription, next_fire_at FROM schedule WHERE next_fire_at <= ?1";

    private final DefinitionStore store;
    private final JobBoard board;
    private final Jobs jobs;
    private final Clock clock;

    record Due(String subscription, Instant since) {}

    public record Skipped(Instant slot, String reason) {}

    Scheduler(DefinitionStore store, JobBoard board, Jobs jobs, Clock clock) {
        this.store = store;
        this.board = board;
        this.jobs = jobs;
        this.clock = clock;
    }

    /** The latest ones, newest first. */
    public List<Skipped> skipped(String subscription) {
        return Control.call(() -> Control.select(
                Skipped.class,
                "SELECT slot, reason FROM skipped_slot WHERE subscription = ?1 ORDER BY id DESC LIMIT 100",
                subscription));
    }

    @Scheduled(
            skipExecutionIf = Scheduled.ApplicationNotRunning.class,
            every = "1s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void fireDue() {
        Instant now = clock.instant();
        if (!Control.call(() -> Control.select(Due.class, DUE, now)).isEmpty()) {
            board.change(() -> {
                Definitions definitions = store.current();
                Control.select(Due.class, DUE, now).forEach(due -> fire(definitions, due, now));
                return now;
            });
        }
    }

    /** A save that leaves the schedules alone leaves a slot that is due, too. */
    void reschedule(@Observes DefinitionsChanged change) {
        for (Key key : change.changed()) {
            List<Schedule> schedules = schedules(change.after(), key.name());
            if (key.kind() == Kind.SUBSCRIPTION && !schedules.equals(schedules(change.before(), key.name()))) {
                Control.lock(Control.Lock.JOBS);
                moveOn(key.name(), schedules, clock.instant());
            }
        }
    }

    private void fire(Definitions definitions, Due due, Instant now) {
        String name = due.subscription();
        List<Schedule> schedules = schedules(definitions, name);
        DueSlots slots = DueSlots.between(schedules, due.since(), now);
        slots.skipped()
                .forEach(slot -> skip(name, slot, "Another slot was due at once, and its job stands for this one"));
        slots.chosen().ifPresent(slot -> {
            Schedule schedule = slot.schedule();
            if (jobs.has(name, JobState.QUEUED, Trigger.Type.SCHEDULE)) {
                skip(name, slot.time(), "An earlier scheduled job was still waiting");
            } else if (Control.select(
                            String.class,
                            "SELECT id FROM job WHERE subscription = ?1 AND scheduled_for = ?2",
                            name,
                            slot.time())
                    .isEmpty()) {
                Plan plan = Plans.of(definitions, definitions.get(Subscription.class, name))
                        .given(schedule.parameters())
                        .plan();
                board.queue(plan, schedule.mode(), Trigger.schedule(slot.time(), schedule.timeZone()));
            }
        });
        moveOn(name, schedules, now);
    }

    private static void moveOn(String subscription, List<Schedule> schedules, Instant now) {
        Control.sql("DELETE FROM schedule WHERE subscription = ?1", subscription)
                .executeUpdate();
        Timetable.next(schedules, now)
                .ifPresent(next -> Control.sql("INSERT INTO schedule VALUES (?1, ?2)", subscription, next)
                        .executeUpdate());
    }

    private static void skip(String subscription, Instant slot, String reason) {
        Control.sql(
                        "INSERT INTO skipped_slot (subscription, slot, reason) VALUES (?1, ?2, ?3)",
                        subscription,
                        slot,
                        reason)
                .executeUpdate();
    }

    private static List<Schedule> schedules(Definitions definitions, String name) {
        return definitions
                .find(Subscription.class, name)
                .filter(Subscription::enabled)
                .map(subscription -> subscription.triggers().schedule())
                .orElse(List.of());
    }
}
