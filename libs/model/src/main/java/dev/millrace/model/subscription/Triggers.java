package dev.millrace.model.subscription;

import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.mapOf;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.millrace.model.job.Mode;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** What starts a job, besides a request. */
public record Triggers(
        @JsonFormat(with = JsonFormat.Feature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
        List<Schedule> schedule,

        boolean onChange,
        List<After> after) {
    public static final Triggers NONE = new Triggers(List.of(), false, List.of());

    public Triggers {
        schedule = listOf(schedule);
        after = listOf(after);
    }

    /** A five-field cron expression, read in a time zone. */
    public record Schedule(String cron, ZoneId timeZone, Mode mode, Map<String, String> parameters) {
        public Schedule {
            required(cron, "cron");
            timeZone = requireNonNullElse(timeZone, ZoneId.of("UTC"));
            mode = requireNonNullElse(mode, Mode.DELTA);
            parameters = mapOf(parameters);
        }
    }

    /** The end of another subscription's job. */
    public record After(String subscription, Outcome outcome) {
        public After {
            required(subscription, "subscription");
            outcome = requireNonNullElse(outcome, Outcome.SUCCEEDED);
        }
    }
}
