package dev.millrace.config.console.authoring;

import dev.millrace.config.console.Formats;
import dev.millrace.config.console.form.Form;
import dev.millrace.config.console.form.Section;
import dev.millrace.config.definition.Key;
import dev.millrace.config.definition.Saved;
import dev.millrace.config.preview.Previews;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.StepReport;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A definition's form, and what stands around it.
 *
 * @param users the definitions that name it
 * @param subscriptions those on whose datasets a query can be tried
 */
public record EditorPage(
        Editing editing,
        Section form,
        List<String> notes,
        boolean writable,
        @Nullable Saved saved,
        List<Key> users,
        List<String> subscriptions,
        List<Execution> executions) {
    /** A job that ran the query. */
    public record Execution(Job job, StepReport step) {
        /** The dataset that it wrote, if the job can have kept that as a stream. */
        public @Nullable String stream() {
            return job.state() != JobState.SUCCEEDED || job.testMode()
                    ? null
                    : step.outputs().stream()
                            .filter(output -> output.endsWith(".csv"))
                            .map(output -> output.substring(0, output.lastIndexOf('.')))
                            .findFirst()
                            .orElse(null);
        }
    }

    public Draft draft() {
        return editing.draft();
    }

    public String kinds() {
        return draft().kind().plural();
    }

    public String noun() {
        return Formats.caption(draft().kind()).toLowerCase(Locale.ROOT);
    }

    /** A connection's kind of system, which its form has no field for. */
    public @Nullable String system() {
        return Form.typesOf(draft().kind().type()).stream()
                .filter(type ->
                        type.name().equals(draft().document().path("type").asText()))
                .map(Form.Type::label)
                .findFirst()
                .orElse(null);
    }

    public String listTitle() {
        return Formats.caption(draft().kind()).replaceFirst("y$", "ie") + "s";
    }

    public boolean is(String plural) {
        return kinds().equals(plural);
    }

    public String worded(String message) {
        return draft().form().worded(new Problem("", "", message)).message();
    }

    public boolean showsRowsAt(String place) {
        Trial trial = editing.trial();
        return trial != null && trial.inspection() == null && trial.at().equals(place);
    }

    /** The rows of the trial. */
    public List<Previews.Shown> samples() {
        Trial trial = editing.trial();
        return trial == null ? List.of() : trial.samples();
    }
}
