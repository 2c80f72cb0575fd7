package dev.millrace.config.trigger;

import static java.util.Objects.requireNonNull;

import dev.millrace.config.Control;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.DefinitionsChanged;
import dev.millrace.config.definition.Key;
import dev.millrace.config.definition.Plans;
import dev.millrace.config.job.JobBoard;
import dev.millrace.config.job.JobSettings;
import dev.millrace.config.job.Jobs;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.job.Trigger;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.model.subscription.Triggers.Schedule;
import io.quarkus.scheduler.Scheduled;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Starts scheduled jobs. Each subscription has one row with its next firing, which moves on with the job's creation. */
@Singleton
public final class Scheduler {
    private static final String DUE = "SELECT subscription, next_fire_at FROM schedule WHERE next_fire_at <= ?1";

    private final DefinitionStore store;
    private final JobBoard board;
    private final Jobs jobs;
    private final JobSettings settings;
    private final Clock clock;

    record Due(String subscription, Instant since) {}

    public record Skipped(Instant slot, String reason) {}

    Scheduler(DefinitionStore store, JobBoard board, Jobs jobs, JobSettings settings, Clock clock) {
        this.store = store;
        this.board = board;
        this.jobs = jobs;
        this.settings = settings;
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
                moveOn(key.name(), Timetable.next(schedules, clock.instant()));
            }
        }
    }

    private void fire(Definitions definitions, Due due, Instant now) {
        String name = due.subscription();
        Map<Schedule, Plan> plans = new HashMap<>();
        List<Schedule> schedules = schedules(definitions, name);
        schedules.forEach(schedule -> plans.put(
                schedule,
                Plans.of(definitions, definitions.get(Subscription.class, name))
                        .given(schedule.parameters())
                        .plan()));
        DueSlots slots = DueSlots.between(
                schedules,
                due.since(),
                now,
                (schedule, time) -> Slot.of(
                        Trigger.schedule(time, schedule.timeZone()),
                        schedule.mode(),
                        requireNonNull(plans.get(schedule)),
                        settings.fiscalYearStart()));
        slots.skipped()
                .forEach(slot -> skip(name, slot, "The job of another slot with the same values stands for this one"));
        // A job with bindings has run before: it is being retried, and keeps what it has read.
        List<Slot> waiting = slotsOfJobs("state = 'QUEUED' AND bindings IS NULL", name);
        for (Slot slot : slots.chosen()) {
            if (waiting.stream().anyMatch(earlier -> earlier.standsFor(slot))) {
                skip(
                        name,
                        slot.time(),
                        "A scheduled job with the same values was still waiting, and stands for this one");
            } else if (!hasFired(name, slot)) {
                board.queue(slot.plan(), slot.mode(), slot.trigger());
            }
        }
        moveOn(name, slots.next());
    }

    /** A slot comes due again if a replica whose clock is behind saves the schedules. */
    private boolean hasFired(String subscription, Slot slot) {
        return slotsOfJobs("scheduled_for = ?2", subscription, slot.time()).stream()
                .anyMatch(fired -> fired.values().given().equals(slot.values().given()));
    }

    /** @param values the subscription, and then those of the condition */
    private List<Slot> slotsOfJobs(String condition, Object... values) {
        String sql = "SELECT id FROM job WHERE subscription = ?1 AND trigger_type = 'SCHEDULE' AND " + condition;
        return Control.select(String.class, sql, values).stream()
                .map(jobs::get)
                .map(job ->
                        Slot.of(job.view().trigger(), job.view().mode(), job.frozenPlan(), settings.fiscalYearStart()))
                .toList();
    }

    private static void moveOn(String subscription, Optional<Instant> firing) {
        Control.sql("DELETE FROM schedule WHERE subscription = ?1", subscription)
                .executeUpdate();
        firing.ifPresent(next -> Control.sql("INSERT INTO schedule VALUES (?1, ?2)", subscription, next)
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
