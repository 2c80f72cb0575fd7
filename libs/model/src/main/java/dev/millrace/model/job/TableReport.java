package dev.millrace.model.job;

import dev.millrace.model.publish.LoadMode;
import org.jspecify.annotations.Nullable;

/**
 * A lookup, custom or reporting table that a job wrote.
 *
 * @param rows how many it has afterwards
 * @param mode null if it was not noted
 * @param rowsBefore likewise, as when an attempt that was lost had written the table already
 */
public record TableReport(
        String name,
        long rows,
        @Nullable LoadMode mode,
        @Nullable Long rowsBefore) {}
