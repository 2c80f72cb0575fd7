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
        List<DeliveryReport> deliveries,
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
        deliveries = listOf(deliveries);
        notes = listOf(notes);
        notifications = listOf(notifications);
    }

    public Job withNotifications(List<NotificationReport> all) {
        return new Job(
                id,
                subscription,
                state,
                mode,
                testMode,
                trigger,
                parameters,
                createdAt,
                startedAt,
                finishedAt,
                stages,
                extracts,
                steps,
                tables,
                files,
                deliveries,
                notes,
                all,
                error);
    }

    /** The job without the texts that may quote rows: errors, notes on extracts, and progress. */
    public Job withoutTexts() {
        return new Job(
                id,
                subscription,
                state,
                mode,
                testMode,
                trigger,
                parameters,
                createdAt,
                startedAt,
                finishedAt,
                stages.stream()
                        .map(stage -> new StageReport(
                                stage.name(),
                                stage.state(),
                                stage.attempts(),
                                stage.startedAt(),
                                stage.finishedAt(),
                                null))
                        .toList(),
                extracts.stream()
                        .map(extract ->
                                new ExtractReport(extract.dataset(), extract.rows(), extract.bytes(), List.of()))
                        .toList(),
                steps,
                tables,
                files,
                deliveries,
                notes,
                notifications.stream()
                        .map(sent -> new NotificationReport(sent.to(), sent.state(), sent.attempts(), null))
                        .toList(),
                error == null ? null : new JobError(error.stage(), error.code(), null));
    }
}
