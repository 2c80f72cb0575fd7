package dev.millrace.model.stage;

import dev.millrace.model.job.Mode;
import dev.millrace.model.job.Trigger;
import java.time.Instant;

/**
 * What a stage knows of its job.
 *
 * @param admission the fence: of two jobs that write one table, the later has the higher number. A retry keeps it
 * @param fiscalYearStart the installation's first month of the fiscal year, 1 to 12
 */
public record JobContext(
        String id,
        Mode mode,
        boolean testMode,
        Trigger trigger,
        Instant createdAt,
        long admission,
        int fiscalYearStart) {}
