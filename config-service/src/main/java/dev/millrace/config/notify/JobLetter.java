package dev.millrace.config.notify;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.config.job.CompletionEvent;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobError;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Retries;
import dev.millrace.model.json.Fields;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The email about a job: what happened first, then what it made. Like the completion event, it quotes no rows. */
final class JobLetter {
    private JobLetter() {}

    static Notice.Email to(String address, Job job) {
        String outcome = job.state() == JobState.CANCELLED ? "was cancelled" : Fields.spelling(job.state());
        List<String> lines = new ArrayList<>();
        lines.add("Job %s of %s %s at %s."
                .formatted(
                        job.id(),
                        job.subscription(),
                        outcome,
                        requireNonNull(job.finishedAt()).truncatedTo(ChronoUnit.SECONDS)));
        lines.addAll(job.notes());
        JobError error = job.error();
        if (error != null) {
            lines.add("\n%s%s: %s"
                    .formatted(
                            error.code(),
                            error.stage() == null ? "" : " in the %s stage".formatted(Fields.spelling(error.stage())),
                            CompletionEvent.inPlaceOfMessage(job)));
        }
        section(lines, "Extracted", job.extracts().stream().map(extract -> rows(extract.dataset(), extract.rows())));
        section(lines, "Tables", job.tables().stream().map(table -> rows(table.name(), table.rows())));
        section(
                lines,
                "Files",
                job.files().stream()
                        .map(file -> rows(file.name(), file.rows()) + ", at " + String.join(", ", file.locations())));
        if (job.state() != JobState.SUCCEEDED) {
            section(
                    lines,
                    "Destinations",
                    job.deliveries().stream().map(each -> each.location() + " " + each.summary()));
        }
        lines.add("\nIts log: millrace logs " + job.id());
        if (job.state() != JobState.SUCCEEDED) {
            lines.add(Retries.advice(job));
        }
        return new Notice.Email(
                address,
                "Millrace: %s %s%s".formatted(job.subscription(), outcome, job.testMode() ? " (test mode)" : ""),
                String.join("\n", lines) + "\n");
    }

    private static void section(List<String> lines, String title, Stream<String> items) {
        String text = items.map(item -> "\n  " + item).collect(joining());
        if (!text.isEmpty()) {
            lines.add("\n" + title + text);
        }
    }

    private static String rows(String name, long rows) {
        return String.format(Locale.ROOT, "%s: %,d %s", name, rows, rows == 1 ? "row" : "rows");
    }
}
