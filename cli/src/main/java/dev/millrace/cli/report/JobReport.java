package dev.millrace.cli.report;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.job.ExtractReport;
import dev.millrace.model.job.FileReport;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobError;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Retries;
import dev.millrace.model.job.StageReport;
import dev.millrace.model.job.StepReport;
import dev.millrace.model.json.Fields;
import java.util.ArrayList;
import java.util.List;

/** What a job did, stage by stage, for a person to read. */
public final class JobReport {
    private JobReport() {}

    public static String of(Job job) {
        List<String> lines = new ArrayList<>(List.of(headline(job)));
        job.parameters()
                .forEach((name, value) -> lines.add("  " + name + " = " + TextTable.oneLine(String.valueOf(value))));
        work(job).lines().forEach(line -> lines.add("  " + line));
        if (job.state() != JobState.SUCCEEDED) {
            job.deliveries()
                    .forEach(each -> lines.add("Destination %s %s.".formatted(each.location(), each.summary())));
        }
        for (ExtractReport extract : job.extracts()) {
            extract.notes().forEach(note -> lines.add("Note on %s: %s".formatted(extract.dataset(), note)));
        }
        job.notes().forEach(note -> lines.add("Note: " + note));
        for (StageReport stage : job.stages()) {
            if (stage.attempts() > 1) {
                lines.add("Note: the %s stage took %d attempts."
                        .formatted(stage.name().label(), stage.attempts()));
            }
        }
        JobError error = job.error();
        if (error != null) {
            lines.add("Error%s: %s [%s]"
                    .formatted(
                            error.stage() == null
                                    ? ""
                                    : " in the %s stage".formatted(error.stage().label()),
                            requireNonNullElse(error.message(), "this token may not read the reason"),
                            error.code()));
            lines.add("For the log: millrace logs " + job.id());
            lines.add(Retries.advice(job));
        }
        return String.join("\n", lines);
    }

    private static String headline(Job job) {
        String time = Amounts.time(job.startedAt(), job.finishedAt());
        return "%s %s%s (job %s%s)"
                .formatted(
                        job.subscription(),
                        job.state(),
                        time.isEmpty() ? "" : " in " + time,
                        job.id(),
                        job.testMode() ? ", test mode" : "");
    }

    private static TextTable work(Job job) {
        TextTable table = new TextTable();
        for (ExtractReport extract : job.extracts()) {
            table.add("extract", extract.dataset(), Amounts.rows(extract.rows()), Amounts.bytes(extract.bytes()));
        }
        for (StepReport step : job.steps()) {
            String engine = step.engine() == null ? "" : "on " + Fields.spelling(step.engine()) + " ";
            String outputs = step.outputs().isEmpty() ? "" : "-> " + String.join(", ", step.outputs());
            table.add(
                    step.query() == null ? "step" : "query",
                    step.name(),
                    step.rows() == null ? "" : Amounts.rows(step.rows()),
                    "",
                    step.rows() == null ? engine + "not finished" : engine + outputs);
        }
        job.tables().forEach(written -> table.add("table", written.name(), Amounts.rows(written.rows())));
        for (FileReport file : job.files()) {
            table.add(
                    "file",
                    file.name(),
                    Amounts.rows(file.rows()),
                    Amounts.bytes(file.bytes()),
                    String.join(", ", file.locations()));
        }
        return table;
    }
}
