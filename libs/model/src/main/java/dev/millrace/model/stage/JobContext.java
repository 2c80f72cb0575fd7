package dev.millrace.model.stage;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.job.Mode;
import dev.millrace.model.job.Trigger;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * What a stage knows of its job.
 *
 * @param time what <code>{{job.time}}</code> reads: the second of {@code createdAt}, unless an earlier job of the subscription has it
 * @param admission the fence: of two jobs that write one table, the later has the higher number. A retry keeps it
 * @param fiscalYearStart the installation's first month of the fiscal year, 1 to 12
 */
public record JobContext(
        String id,
        Mode mode,
        boolean testMode,
        Trigger trigger,
        Instant createdAt,
        Instant time,
        long admission,
        int fiscalYearStart) {
    public JobContext {
        time = requireNonNullElse(time, createdAt).truncatedTo(ChronoUnit.SECONDS);
    }

    public JobContext(
            String id,
            Mode mode,
            boolean testMode,
            Trigger trigger,
            Instant createdAt,
            long admission,
            int fiscalYearStart) {
        this(id, mode, testMode, trigger, createdAt, createdAt, admission, fiscalYearStart);
    }

    /** The moment that relative dates count from. */
    public Instant asOf() {
        return requireNonNullElse(trigger.asOf(), requireNonNullElse(trigger.scheduledFor(), createdAt));
    }
}
