package dev.millrace.reporting;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.millrace.model.dataset.Column;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table as users see it listed. {@code subscription} and {@code query} are null for an upload. */
public record TableInfo(
        String name,
        @Nullable String description,
        List<Column> columns,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> key,
        long rows,
        long bytes,
        Instant createdAt,
        Instant modifiedAt,
        @Nullable String subscription,
        String jobId,
        @Nullable String query) {}
