package dev.millrace.model.stage;

import dev.millrace.model.dataset.Dataset;
import org.jspecify.annotations.Nullable;

/** Rows that are to replace a lookup or custom table. {@code table} has its suffix. */
public record TableOutput(
        String table,
        Dataset dataset,
        @Nullable String query,
        @Nullable String description) {}
