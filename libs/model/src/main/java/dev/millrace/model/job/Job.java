package dev.millrace.model.job;

import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.mapOf;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A job as the API and the completion event show it. {@code notes} say what a reader might not expect. */
public record Job(
        String id,
        String subscription,
        JobState state,
        Mode mode,
        boolean testMode,
        Trigger trigger,
        Map<String, String> parameters,
        Instant createdAt,
        @Nullable Instant startedAt,
        @Nullable Instant finishedAt,
        List<StageReport> stages,
        List<ExtractReport> extracts,
        List<StepReport> steps,
        List<TableReport> tables,
        List<FileReport> files,
        List<String> notes,
        List<NotificationReport> notifications,
        @Nullable JobError error) {
    public Job {
        parameters = mapOf(parameters);
        stages = listOf(stages);
        extracts = listOf(extracts);
        steps = listOf(steps);
        tables = listOf(tables);
        files = listOf(files);
        notes = listOf(notes);
        notifications = listOf(notifications);
    }
}
