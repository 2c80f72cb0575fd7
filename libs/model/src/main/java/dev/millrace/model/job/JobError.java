package dev.millrace.model.job;

import org.jspecify.annotations.Nullable;

public record JobError(
        @Nullable Stage stage, String code, @Nullable String message) {}
