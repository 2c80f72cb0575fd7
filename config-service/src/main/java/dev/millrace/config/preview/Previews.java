package dev.millrace.config.preview;

import static dev.millrace.model.json.Fields.invalid;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.millrace.api.Caller;
import dev.millrace.api.Role;
import dev.millrace.config.check.FlowCheck;
import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Editor;
import dev.millrace.config.definition.Plans;
import dev.millrace.config.definition.Reviewer;
import dev.millrace.config.job.Errands;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StepResult;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.TableReference;
import dev.millrace.store.Datasets;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a subscription, saved or not, on the first rows of its sources, and keeps nothing. */
@Singleton
public final class Previews {

    private final Editor editor;
    private final Reviewer reviewer;
    private final Errands errands;
    private final Datasets datasets;

    /**
     * The rows after one extract or step.
     *
     * @param sampled whether it or anything before it stopped at the sample's size, so that a job may give other rows
     */
    public record Shown(
            String type,
            String name,
            String dataset,
            boolean sampled,
            @JsonUnwrapped Sample sample) {}

    public record Preview(List<Shown> steps, List<Problem> warnings) {}

    /**
     * @param read how many rows each extract and step gives at most
     * @param shown how many of those the reply holds
     */
    public record Size(int read, int shown) {
        private static final int MAX = 100_000;

        public Size {
            if (read < 1 || shown < 0 || Math.max(read, shown) > MAX) {
                throw invalid("", "INVALID_VALUE", "'sample' and 'rows' must be from 1 to " + MAX);
            }
        }
    }

    Previews(Editor editor, Reviewer reviewer, Errands errands, Datasets datasets) {
        this.editor = editor;
        this.reviewer = reviewer;
        this.errands = errands;
        this.datasets = datasets;
    }

    /** @param name of the subscription; it may be left out if the unsaved definitions hold only one */
    public Preview run(List<Definition> unsaved, @Nullable String name, Size size, Caller caller) {
        if (!unsaved.isEmpty()) {
            caller.require(Role.EDITOR, "Previewing unsaved definitions");
        }
        Editor.Draft draft = editor.draft(unsaved, caller);
        Subscription subscription =
                draft.definitions().get(Subscription.class, name == null ? onlySubscription(unsaved) : name);
        reviewer.authorize(subscription, draft.definitions(), caller);
        long read = Math.max(size.read(), size.shown());
        Results results = errands.run(
                Plans.of(draft.definitions(), subscription).preview(read).plan(), caller);
        boolean sampled = results.extracts().stream()
                .anyMatch(extract -> extract.dataset().rows() >= read);
        List<Shown> shown = new ArrayList<>();
        results.extracts().stream()
                .filter(extract -> !extract.skipped())
                .forEach(extract -> shown.add(new Shown(
                        "extract",
                        extract.name(),
                        extract.name(),
                        extract.dataset().rows() >= read,
                        Sample.of(extract.dataset(), size.shown(), datasets))));
        for (StepResult step : results.steps()) {
            Map<String, Dataset> written = new LinkedHashMap<>(step.datasets());
            if (written.isEmpty()) {
                step.tableOutputs().forEach(output -> written.put(output.table(), output.dataset()));
            }
            for (Map.Entry<String, Dataset> each : written.entrySet()) {
                sampled |= each.getValue().rows() >= read;
                shown.add(new Shown(
                        step.report().type(),
                        step.report().name(),
                        each.getKey(),
                        sampled,
                        Sample.of(each.getValue(), size.shown(), datasets)));
            }
        }
        List<Problem> warnings = new ArrayList<>(draft.applied().warnings());
        warnings.addAll(FlowCheck.problemsOf(subscription, draft.definitions()));
        results.extracts().stream().flatMap(Previews::notes).forEach(warnings::add);
        if (sampled) {
            warnings.add(new Problem(
                    "",
                    "SAMPLED",
                    "This preview took only the first %s rows of each extract and step. A job reads them all, so its rows and totals may differ"
                            .formatted(read)));
        }
        return new Preview(shown, warnings);
    }

    /** Of a saved subscription's dataset after the last step, from the first row of each source. */
    public List<Column> columns(Subscription subscription, String dataset, Caller caller) {
        Definitions definitions = editor.draft(List.of(), caller).definitions();
        reviewer.authorize(subscription, definitions, caller);
        Subscription needed = Prelude.reading(
                        List.of(TableReference.ofDataset(dataset)), subscription, subscription.steps(), definitions)
                .subscription();
        Dataset rows = errands.run(Plans.of(definitions, needed).preview(1L).plan(), caller)
                .datasets()
                .get(dataset);
        return rows == null ? List.of() : rows.columns();
    }

    /** What a job's report would say of the extract. */
    private static Stream<Problem> notes(Extraction extract) {
        String code = extract.skipped() ? "EXTRACT_SKIPPED" : "EXTRACT_NOTE";
        return extract.notes().stream()
                .map(note -> new Problem("extract", code, "Extract '%s': %s".formatted(extract.name(), note)));
    }

    private static String onlySubscription(List<Definition> definitions) {
        List<String> names = definitions.stream()
                .filter(Subscription.class::isInstance)
                .map(Definition::name)
                .toList();
        if (names.size() != 1) {
            throw invalid(
                    "subscription",
                    "MISSING_FIELD",
                    "The definitions hold %d subscriptions; name the one to preview".formatted(names.size()));
        }
        return names.get(0);
    }
}
