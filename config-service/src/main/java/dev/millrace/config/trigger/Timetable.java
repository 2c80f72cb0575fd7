package dev.millrace.config.trigger;

import com.cronutils.model.Cron;
import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.field.CronFieldName;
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
import java.time.zone.ZoneRules;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * When schedules fire. A local time that a clock change skips fires when the gap ends. One that it repeats fires the first
 * time, and again only for a schedule that fires hour after hour.
 */
final class Timetable {
    private static final CronParser PARSER = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));

    private Timetable() {}

    static Optional<Instant> next(List<Schedule> schedules, Instant after) {
        return schedules.stream()
                .flatMap(schedule -> next(schedule, after).stream())
                .min(Comparator.naturalOrder());
    }

    static Stream<Instant> firings(List<Schedule> schedules, Instant after) {
        return Stream.iterate(next(schedules, after), Optional::isPresent, last -> next(schedules, last.orElseThrow()))
                .map(Optional::orElseThrow);
    }

    static Optional<Instant> next(Schedule schedule, Instant after) {
        Cron cron = PARSER.parse(schedule.cron());
        ZoneRules rules = schedule.timeZone().getRules();
        return firstPass(cron, schedule.timeZone(), after)
                .map(first -> Stream.iterate(
                                rules.nextTransition(after.minus(1, ChronoUnit.DAYS)),
                                change -> change != null && change.getInstant().isBefore(first),
                                change -> rules.nextTransition(change.getInstant()))
                        .filter(ZoneOffsetTransition::isOverlap)
                        .flatMap(change -> secondPass(cron, change, after).stream())
                        .findFirst()
                        .orElse(first));
    }

    private static Optional<Instant> firstPass(Cron cron, ZoneId zone, Instant after) {
        Optional<LocalDateTime> local = Optional.of(LocalDateTime.ofInstant(after, zone));
        while (true) {
            local = local.flatMap(time -> nextLocal(cron, time));
            Optional<Instant> instant = local.map(time -> instant(time, zone));
            if (instant.isEmpty() || instant.get().isAfter(after)) {
                return instant;
            }
        }
    }

    /** The next firing among the local times that come again once the clock has been put back. */
    private static Optional<Instant> secondPass(Cron cron, ZoneOffsetTransition change, Instant after) {
        Instant from = after.isBefore(change.getInstant()) ? change.getInstant().minusSeconds(1) : after;
        return nextLocal(cron, LocalDateTime.ofInstant(from, change.getOffsetAfter()))
                .filter(time -> time.isBefore(change.getDateTimeBefore()) && firesInTheHoursAround(cron, time))
                .map(time -> time.toInstant(change.getOffsetAfter()));
    }

    /** Only the hours count, since clocks also change at midnight, next to a day that the schedule leaves out. */
    private static boolean firesInTheHoursAround(Cron cron, LocalDateTime time) {
        String hours = cron.retrieve(CronFieldName.HOUR).getExpression().asString();
        ExecutionTime daily = ExecutionTime.forCron(PARSER.parse("* %s * * *".formatted(hours)));
        return Stream.of(time.minusHours(1), time.plusHours(1))
                .allMatch(near -> daily.isMatch(near.atZone(ZoneOffset.UTC)));
    }

    /** UTC stands in for the local time, since it has no clock changes. */
    private static Optional<LocalDateTime> nextLocal(Cron cron, LocalDateTime after) {
        return ExecutionTime.forCron(cron)
                .nextExecution(after.truncatedTo(ChronoUnit.MINUTES).atZone(ZoneOffset.UTC))
                .map(ZonedDateTime::toLocalDateTime);
    }

    private static Instant instant(LocalDateTime local, ZoneId zone) {
        ZoneOffsetTransition change = zone.getRules().getTransition(local);
        return change != null && change.isGap()
                ? change.getInstant()
                : local.atZone(zone).toInstant();
    }
}
