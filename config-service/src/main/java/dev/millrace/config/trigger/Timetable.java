package dev.millrace.config.trigger;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.millrace.model.subscription.Triggers.Schedule;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** When schedules fire. A local time that a clock change skips fires when the gap ends; one that it repeats, the first time. */
final class Timetable {
    private static final CronParser PARSER = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));

    private static final int LEAPS = 400;

    private Timetable() {}

    /** An instant at which both fire. Each leaps to the other's next firing in turn, which covers a year of daily slots. */
    static Optional<Instant> nextShared(Schedule one, Schedule other, Instant after) {
        Optional<Instant> first = next(one, after);
        for (int leap = 0; leap < LEAPS && first.isPresent(); leap++) {
            Optional<Instant> second = next(other, first.get().minusSeconds(1));
            if (second.equals(first)) {
                return first;
            }
            first = second.flatMap(time -> next(one, time.minusSeconds(1)));
        }
        return Optional.empty();
    }

    static Optional<Instant> next(List<Schedule> schedules, Instant after) {
        return schedules.stream()
                .flatMap(schedule -> next(schedule, after).stream())
                .min(Comparator.naturalOrder());
    }

    static Stream<Instant> firings(List<Schedule> schedules, Instant after) {
        return Stream.iterate(next(schedules, after), Optional::isPresent, last -> next(schedules, last.orElseThrow()))
                .map(Optional::orElseThrow);
    }

    /** The cron expression is matched against local times, for which UTC stands in since it has no clock changes. */
    static Optional<Instant> next(Schedule schedule, Instant after) {
        ExecutionTime cron = ExecutionTime.forCron(PARSER.parse(schedule.cron()));
        Optional<ZonedDateTime> local = Optional.of(LocalDateTime.ofInstant(after, schedule.timeZone())
                .truncatedTo(ChronoUnit.MINUTES)
                .atZone(ZoneOffset.UTC));
        while (true) {
            local = local.flatMap(cron::nextExecution);
            Optional<Instant> instant = local.map(time -> instant(time.toLocalDateTime(), schedule.timeZone()));
            if (instant.isEmpty() || instant.get().isAfter(after)) {
                return instant;
            }
        }
    }

    private static Instant instant(LocalDateTime local, ZoneId zone) {
        ZoneOffsetTransition change = zone.getRules().getTransition(local);
        return change != null && change.isGap()
                ? change.getInstant()
                : local.atZone(zone).toInstant();
    }
}
