package dev.millrace.model.message;

import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.required;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.job.Stage;
import dev.millrace.model.stage.Delivered;
import dev.millrace.model.stage.Results;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** To config-service. All events share one partition, so it sees them in one order. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "event")
@JsonSubTypes({
    @JsonSubTypes.Type(StageEvent.Heartbeat.class),
    @JsonSubTypes.Type(StageEvent.Ended.class),
    @JsonSubTypes.Type(StageEvent.Tick.class)
})
public sealed interface StageEvent {
    /** How long an execution may go unheard of before another takes its place. */
    Duration LEASE = Duration.ofSeconds(20);

    /** The same for a request that no worker has been heard to start. */
    Duration UNSTARTED_LEASE = Duration.ofSeconds(4);

    Duration HEARTBEAT = Duration.ofSeconds(1);

    /**
     * Sent every second, soon after an execution starts, and at once when one wants to commit.
     *
     * @param stamp the worker's own monotonic clock, so that no two machines need agree on the time
     * @param slots how many stages of subscriptions' jobs it takes in all; none while it drains
     * @param interactiveSlots the same for previews and other work that a request waits for
     */
    record Heartbeat(String worker, Stage stage, long stamp, int slots, int interactiveSlots, List<Running> running)
            implements StageEvent {
        public Heartbeat {
            required(worker, "worker");
            required(stage, "stage");
            running = listOf(running);
        }
    }

    /** @param delivered as of its last checkpoint, so that it is known even if the worker dies */
    record Running(
            String jobId,
            String executionId,
            @Nullable String progress,
            boolean committing,
            @Nullable Delivered delivered,
            LogChunk log) {
        public Running {
            required(jobId, "jobId");
            required(executionId, "executionId");
            required(log, "log");
        }
    }

    /** The log lines since the last chunk. Its number tells a repeat from a new one. */
    record LogChunk(int number, String text) {
        private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                        "uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT)
                .withZone(ZoneOffset.UTC);

        public static String line(Instant at, String source, String text) {
            return "%s %-9s %s\n"
                    .formatted(
                            TIME.format(at),
                            source,
                            text.replace("\n", "\n    ").replace('\0', ' '));
        }
    }

    /**
     * The outcome of an execution.
     *
     * @param results complete if there is no {@code setback}, else the last checkpoint
     */
    record Ended(
            String jobId,
            String executionId,
            Results results,
            @Nullable Setback setback,
            LogChunk log) implements StageEvent {
        public Ended {
            required(jobId, "jobId");
            required(executionId, "executionId");
            required(results, "results");
            required(log, "log");
        }
    }

    /** Why an execution did not finish. */
    record Setback(String code, Fault fault, String message) {
        /** The worker is shutting down; another takes over at no cost. */
        public static final Setback HANDED_BACK = new Setback("HANDED_BACK", Fault.OUTSIDE, "The worker shut down");

        public static Setback of(Failure failure) {
            return new Setback(failure.code().name(), failure.code().fault(), failure.getMessage());
        }
    }

    /** From config-service to itself. Reading one proves that it has read all that workers said before. */
    record Tick() implements StageEvent {}
}
