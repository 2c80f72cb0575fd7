package dev.millrace.config.trigger;

import static java.util.Objects.requireNonNull;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.Mode;
import dev.millrace.model.job.Trigger;
import dev.millrace.model.parameter.Parameter;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.parameter.Value;
import dev.millrace.model.stage.JobContext;
import dev.millrace.model.stage.Plan;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One firing of a schedule, with the job that it asks for. */
record Slot(Trigger trigger, Mode mode, Plan plan, Values values) {
    /** What may make one slot's rows differ from another's: the schedule's parameters, and the dates as of the slot. */
    record Values(Map<String, String> given, List<Value> dates) {}

    static Slot of(Trigger trigger, Mode mode, Plan plan, int fiscalYearStart) {
        JobContext job =
                new JobContext("", mode, false, trigger, requireNonNull(trigger.scheduledFor()), 0, fiscalYearStart);
        return new Slot(trigger, mode, plan, new Values(plan.overrides(), dates(job, plan)));
    }

    Instant time() {
        return requireNonNull(trigger.scheduledFor());
    }

    /** Whether this slot's job, if it has not begun, delivers all that the other's would. */
    boolean standsFor(Slot other) {
        return values.equals(other.values) && (mode == Mode.FULL || other.mode == Mode.DELTA);
    }

    private static List<Value> dates(JobContext job, Plan plan) {
        Parameters common = Parameters.of(job, plan, Map.of());
        try {
            return Stream.concat(
                            dates(plan.subscription().parameters(), common),
                            plan.queries().stream().flatMap(query -> dates(query.parameters(), common.with(query))))
                    .toList();
        } catch (Failure theJobWillReportIt) {
            return List.of();
        }
    }

    /** A schedule may give a fixed date a preset such as {@code yesterday}. */
    private static Stream<Value> dates(List<Parameter> declared, Parameters scope) {
        return declared.stream()
                .filter(parameter ->
                        parameter instanceof Parameter.Relative || parameter instanceof Parameter.FixedDate)
                .map(parameter -> scope.value(parameter.name()));
    }
}
