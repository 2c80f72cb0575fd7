package dev.millrace.config.job;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

@ConfigMapping(prefix = "millrace.jobs")
public interface JobSettings {
    /** How many jobs may use one connection at once. */
    @WithDefault("8")
    int perConnection();

    /** How often a stage is tried while an outside system is down. */
    @WithDefault("6")
    int attempts();

    /** The wait before the second attempt. It doubles with each further one. */
    @WithDefault("2s")
    Duration backOff();

    /** How long a failed or cancelled job keeps its data, and so can be retried. */
    @WithDefault("7d")
    Duration keepFailed();

    /** How long a job's report and log stay, once its data has gone. */
    @WithDefault("400d")
    Duration keepReports();

    /** The first month of the fiscal year, 1 to 12. */
    @WithDefault("1")
    int fiscalYearStart();
}
