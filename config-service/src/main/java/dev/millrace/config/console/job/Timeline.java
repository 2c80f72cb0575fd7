package dev.millrace.config.console.job;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.config.console.Formats;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.StageReport;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** A stage's bar, as percentages of the job's whole time. */
public record Timeline(StageReport stage, long left, long width, String took) {
    static List<Timeline> of(Job job, Instant now) {
        Instant end = requireNonNullElse(job.finishedAt(), now);
        long whole = Math.max(1, Duration.between(job.createdAt(), end).toMillis());
        return job.stages().stream()
                .map(stage -> {
                    if (stage.startedAt() == null) {
                        return new Timeline(stage, 0, 0, "");
                    }
                    Duration took = Duration.between(stage.startedAt(), requireNonNullElse(stage.finishedAt(), end));
                    return new Timeline(
                            stage,
                            100
                                    * Duration.between(job.createdAt(), stage.startedAt())
                                            .toMillis()
                                    / whole,
                            Math.max(1, 100 * took.toMillis() / whole),
                            Formats.brief(took));
                })
                .toList();
    }
}
