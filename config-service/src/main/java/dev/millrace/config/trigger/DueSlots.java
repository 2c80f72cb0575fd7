package dev.millrace.config.trigger;

import dev.millrace.model.subscription.Triggers.Schedule;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * The slots of a subscription that have come due. Of those with the same values only one gets a job: a full one if there
 * is any, else the latest.
 *
 * @param chosen oldest first
 * @param skipped the latest of the others
 * @param next the first firing that is left. It is due too if there were more jobs than one transaction should make
 */
record DueSlots(List<Slot> chosen, List<Instant> skipped, Optional<Instant> next) {
    private static final int MAX_RECORDED = 100;
    private static final int MAX_CHOSEN = 100;

    /** Both ends count. */
    static DueSlots between(
            List<Schedule> schedules, Instant from, Instant to, BiFunction<Schedule, Instant, Slot> slotOf) {
        Map<Slot.Values, Slot> chosen = new LinkedHashMap<>();
        Deque<Instant> skipped = new ArrayDeque<>();
        Map<Schedule, Instant> coming = new LinkedHashMap<>();
        schedules.forEach(schedule ->
                Timetable.next(schedule, from.minusSeconds(1)).ifPresent(time -> coming.put(schedule, time)));
        while (true) {
            Optional<Instant> next = coming.values().stream().min(Comparator.naturalOrder());
            if (next.isEmpty() || next.get().isAfter(to) || chosen.size() >= MAX_CHOSEN) {
                return new DueSlots(
                        chosen.values().stream()
                                .sorted(Comparator.comparing(Slot::time))
                                .toList(),
                        List.copyOf(skipped),
                        next);
            }
            for (Schedule schedule : schedules) {
                if (coming.remove(schedule, next.get())) {
                    Slot slot = slotOf.apply(schedule, next.get());
                    if (isNamedAgainLater(slot, schedule, slotOf)) {
                        skip(slot, skipped);
                    } else {
                        chosen.merge(slot.values(), slot, (earlier, later) -> keepOne(earlier, later, skipped));
                    }
                    Timetable.next(schedule, slot.time()).ifPresent(time -> coming.put(schedule, time));
                }
            }
        }
    }

    /**
     * In the repeated hour, "the last hour" with no offset names local times that have not all passed, and the slot after
     * that hour names them again. Two jobs would deliver the first hour's rows twice.
     */
    private static boolean isNamedAgainLater(Slot slot, Schedule schedule, BiFunction<Schedule, Instant, Slot> slotOf) {
        Instant firstTime = slot.time()
                .atZone(schedule.timeZone())
                .withEarlierOffsetAtOverlap()
                .toInstant();
        Duration repeated = Duration.between(firstTime, slot.time());
        return !repeated.isZero()
                && !slot.values().equals(slotOf.apply(schedule, firstTime).values())
                && slot.values()
                        .equals(slotOf.apply(schedule, slot.time().plus(repeated))
                                .values());
    }

    private static Slot keepOne(Slot earlier, Slot later, Deque<Instant> skipped) {
        boolean replaces = later.standsFor(earlier);
        skip(replaces ? earlier : later, skipped);
        return replaces ? later : earlier;
    }

    private static void skip(Slot slot, Deque<Instant> skipped) {
        skipped.addLast(slot.time());
        if (skipped.size() > MAX_RECORDED) {
            skipped.removeFirst();
        }
    }
}
