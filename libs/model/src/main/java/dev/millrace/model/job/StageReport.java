package dev.millrace.model.job;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** {@code progress} says what a running stage is doing, or what a queued one waits for. */
public record StageReport(
        Stage name,
        StageState state,
        int attempts,
        @Nullable Instant startedAt,
        @Nullable Instant finishedAt,
        @Nullable String progress) {}
