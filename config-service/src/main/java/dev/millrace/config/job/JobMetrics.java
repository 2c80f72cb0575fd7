package dev.millrace.config.job;

import dev.millrace.config.Control;
import dev.millrace.model.job.ExtractReport;
import dev.millrace.model.job.FileReport;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.StageReport;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.quarkus.scheduler.Scheduled;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** What config-service tells Prometheus. Every replica gives the same gauges; counters are of the jobs that it ended. */
@Singleton
final class JobMetrics {
    private final MeterRegistry registry;
    private final Map<List<String>, AtomicLong> gauges = new ConcurrentHashMap<>();

    private final AtomicLong controlUp = new AtomicLong(1);

    record Reading(String name, String stage, Long value) {}

    JobMetrics(MeterRegistry registry) {
        this.registry = registry;
        registry.gauge("millrace.control.up", controlUp);
        // Prometheus sees no increase in a series that begins at 1, and would miss the first failure.
        Stream.of(JobState.values())
                .filter(JobState::ended)
                .forEach(state -> registry.timer("millrace.jobs", "state", state.name()));
    }

    void count(@Observes JobEnded ended) {
        Job job = ended.job();
        Control.afterCommit(() -> {
            registry.timer("millrace.jobs", "state", job.state().name())
                    .record(Duration.between(job.createdAt(), job.finishedAt()));
            for (StageReport stage : job.stages()) {
                if (stage.startedAt() != null && stage.finishedAt() != null) {
                    registry.timer(
                                    "millrace.stages",
                                    "stage",
                                    stage.name().label(),
                                    "state",
                                    stage.state().name())
                            .record(Duration.between(stage.startedAt(), stage.finishedAt()));
                }
            }
            registry.counter("millrace.rows", "stage", "extract").increment((double)
                    job.extracts().stream().mapToLong(ExtractReport::rows).sum());
            registry.counter("millrace.rows", "stage", "publish").increment((double)
                    job.files().stream().mapToLong(FileReport::rows).sum());
        });
    }

    @Scheduled(
            skipExecutionIf = Scheduled.ApplicationNotRunning.class,
            every = "2s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void measure() {
        try {
            read();
            controlUp.set(1);
        } catch (RuntimeException e) {
            if (!Control.isOutage(e)) {
                throw e;
            }
            controlUp.set(0);
        }
    }

    /** A stage that waits out an outage is not waiting for a worker, so it must not call for more of them. */
    private void read() {
        List<Reading> readings = Control.call(() -> Control.select(Reading.class, """
                WITH stages AS (SELECT unnest(ARRAY['EXTRACT', 'TRANSFORM', 'LOOKUP', 'PUBLISH']) AS stage)
                SELECT 'stages.waiting' AS name, lower(stage) AS stage,
                  (SELECT count(*) FROM job WHERE state = 'RUNNING' AND purpose = 'RUN' AND stage = s.stage AND worker IS NULL
                            AND (not_before IS NULL OR not_before <= now())) AS value FROM stages s
                UNION ALL SELECT 'stages.running', lower(stage),
                  (SELECT count(*) FROM job WHERE state = 'RUNNING' AND purpose = 'RUN' AND stage = s.stage AND worker IS NOT NULL) FROM stages s
                UNION ALL SELECT 'slots', lower(stage),
                  (SELECT coalesce(sum(slots), 0) FROM worker WHERE stage = s.stage AND %s) FROM stages s
                UNION ALL SELECT 'jobs.queued', '', count(*) FROM job WHERE state = 'QUEUED'
                UNION ALL SELECT 'outbox.lag.seconds', '', CAST(coalesce(extract(epoch FROM now() - min(happened_at)), 0) AS bigint) FROM outbox""".formatted(Dispatcher.ALIVE)));
        for (Reading reading : readings) {
            Tags tags = reading.stage().isEmpty() ? Tags.empty() : Tags.of("stage", reading.stage());
            gauges.computeIfAbsent(
                            List.of(reading.name(), reading.stage()),
                            key -> registry.gauge("millrace." + reading.name(), tags, new AtomicLong()))
                    .set(reading.value());
        }
    }
}
