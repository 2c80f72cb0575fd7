package dev.millrace.config.job;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.StageReport;
import dev.millrace.model.job.StageState;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The state of one stage of a job. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class StageRun {
    final Stage name;
    StageState state = StageState.PENDING;
    int attempts;
    int outages;
    int losses;
    boolean wentSilent;

    @Nullable
    Instant startedAt;

    @Nullable
    Instant finishedAt;

    @Nullable
    String progress;

    @JsonCreator
    StageRun(@JsonProperty("name") Stage name) {
        this.name = name;
    }

    void end(StageState outcome, Instant now) {
        state = outcome;
        finishedAt = now;
        progress = null;
    }

    void reopen() {
        state = StageState.PENDING;
        finishedAt = null;
        outages = 0;
        losses = 0;
    }

    /** The time from its first start to its end, or to now. */
    Duration worked(Instant now) {
        return startedAt == null ? Duration.ZERO : Duration.between(startedAt, requireNonNullElse(finishedAt, now));
    }

    StageReport report() {
        return new StageReport(name, state, attempts, startedAt, finishedAt, progress);
    }
}
