package dev.millrace.config.job;

import static java.util.stream.Collectors.toSet;

import dev.millrace.model.message.StageEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Knows how long each execution has been silent. Its time moves only as ticks come back through Kafka, and never
 * faster than real time. So a backlog of events, or an outage of Kafka or of config-service, expires no lease.
 */
final class Leases {

    private static final Duration MAX_STEP = Duration.ofSeconds(2);

    private final Map<String, Duration> silence = new HashMap<>();
    private long lastTickNanos;

    Leases(long nowNanos) {
        lastTickNanos = nowNanos;
    }

    void hear(String executionId) {
        silence.remove(executionId);
    }

    /** Gives the attempts that have been silent for too long. Silence is counted from the first tick that finds it. */
    List<Lifecycle.Attempt> tick(List<Lifecycle.Attempt> attempts, long nowNanos) {
        Duration step = Duration.ofNanos(Math.min(nowNanos - lastTickNanos, MAX_STEP.toNanos()));
        lastTickNanos = nowNanos;
        silence.keySet()
                .retainAll(attempts.stream().map(Lifecycle.Attempt::executionId).collect(toSet()));
        List<Lifecycle.Attempt> lost = new ArrayList<>();
        for (Lifecycle.Attempt attempt : attempts) {
            Duration silent = silence.merge(attempt.executionId(), Duration.ZERO, (before, none) -> before.plus(step));
            if (silent.compareTo(attempt.started() ? StageEvent.LEASE : StageEvent.UNSTARTED_LEASE) >= 0) {
                lost.add(attempt);
            }
        }
        return lost;
    }
}
