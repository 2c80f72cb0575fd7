package dev.millrace.model.job;

import static dev.millrace.model.json.Fields.listOf;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;

/** {@code notes} tell of skipped lines, cut values, new columns, or why a delta read everything. */
public record ExtractReport(
        String dataset,
        long rows,
        long bytes,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> notes) {
    public ExtractReport {
        notes = listOf(notes);
    }
}
