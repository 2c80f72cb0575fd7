package dev.millrace.config.trigger;

import dev.millrace.model.job.Mode;
import dev.millrace.model.subscription.Triggers.Schedule;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * The slots of a subscription that have come due. Only one gets a job: a full one if there is any, else the latest.
 *
 * @param skipped the others, up to a limit for each schedule
 */
record DueSlots(Optional<Slot> chosen, List<Instant> skipped) {
    private static final int MAX_RECORDED = 100;

    record Slot(Schedule schedule, Instant time) {}

    /** Both ends count. */
    static DueSlots between(List<Schedule> schedules, Instant from, Instant to) {
        List<Slot> slots = new ArrayList<>();
        for (Schedule schedule : schedules) {
            Deque<Slot> latest = new ArrayDeque<>();
            Timetable.firings(List.of(schedule), from.minusSeconds(1))
                    .takeWhile(time -> !time.isAfter(to))
                    .forEach(time -> {
                        latest.addLast(new Slot(schedule, time));
                        if (latest.size() > MAX_RECORDED) {
                            latest.removeFirst();
                        }
                    });
            slots.addAll(latest);
        }
        Optional<Slot> chosen = slots.stream()
                .max(Comparator.comparing((Slot slot) -> slot.schedule().mode() == Mode.FULL)
                        .thenComparing(Slot::time));
        chosen.ifPresent(slots::remove);
        return new DueSlots(chosen, slots.stream().map(Slot::time).sorted().toList());
    }
}
