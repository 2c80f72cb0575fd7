package dev.millrace.config.job;

import dev.millrace.config.Control;
import dev.millrace.model.message.StageEvent;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.UUID;

/** The text log of each job. Call it inside a transaction. */
@Singleton
public final class JobLogs {
    private final Clock clock;

    JobLogs(Clock clock) {
        this.clock = clock;
    }

    /** A chunk that arrives twice is kept once. */
    void append(String jobId, String executionId, StageEvent.LogChunk chunk) {
        if (!chunk.text().isEmpty()) {
            Control.sql(
                            "INSERT INTO job_log (job_id, execution_id, chunk, lines) VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO NOTHING",
                            jobId,
                            executionId,
                            chunk.number(),
                            chunk.text())
                    .executeUpdate();
        }
    }

    public void note(String jobId, String text) {
        append(
                jobId,
                UUID.randomUUID().toString(),
                new StageEvent.LogChunk(0, StageEvent.LogChunk.line(clock.instant(), "job", text)));
    }

    public String text(String jobId) {
        return String.join(
                "", Control.select(String.class, "SELECT lines FROM job_log WHERE job_id = ?1 ORDER BY id", jobId));
    }
}
