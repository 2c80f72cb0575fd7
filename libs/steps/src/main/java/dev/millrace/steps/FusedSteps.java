package dev.millrace.steps;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.StepReport;
import dev.millrace.model.stage.StepResult;
import dev.millrace.model.step.Step;
import dev.millrace.model.step.TabularStep;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.FlowStep;
import dev.millrace.sql.state.ChangeError;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Builds each step's SQL on that of the last, and writes only what is left under each name when the run ends. */
public final class FusedSteps {
    private FusedSteps() {}

    /** Takes consecutive tabular steps, so that they can share one pass over the rows. Gives one result for each. */
    public static List<StepResult> run(List<FlowStep> run, StepContext context) {
        Workspace workspace = new Workspace(context);
        List<StepResult> results = new ArrayList<>();
        for (FlowStep step : run) {
            context.execution().progress(label(step));
            // A load asks a changes step which keys it gave.
            boolean replacedLater = step.changesKey().isEmpty()
                    && run.stream()
                            .anyMatch(later ->
                                    later.index() > step.index() && Objects.equals(later.output(), step.output()));
            try {
                workspace.dropUnused();
                results.add(run(step, replacedLater, workspace));
            } catch (Failure failure) {
                throw new Failure(failure.code(), label(step) + ": " + failure.getMessage(), failure);
            }
        }
        return results;
    }

    private static StepResult run(FlowStep flow, boolean replacedLater, Workspace workspace) {
        TabularStep step = (TabularStep) flow.step();
        List<Relation> inputs = inputs(flow, workspace);
        String output = flow.output();
        workspace.begin(inputs.subList(1, inputs.size()), output);
        Relation result = ((SqlOperation) step.operation()).apply(inputs.get(0), workspace);
        requireMarker(flow, inputs.get(0), result, workspace);
        StepReport report = StepReport.planned(step, workspace.request().plan()).finished(result.rows(), null);
        if (output == null) {
            return new StepResult(report, Map.of(), List.of(), workspace.baselines());
        }
        Relation kept = workspace.put(output, result);
        Map<String, Dataset> datasets =
                replacedLater && !workspace.sampled() ? Map.of() : Map.of(output, workspace.write(kept));
        return new StepResult(report.writing(output), datasets, List.of(), workspace.baselines());
    }

    /** Saving can't tell which columns a step drops by their place, so that is found here. */
    private static void requireMarker(FlowStep step, Relation input, Relation result, Workspace workspace) {
        if (input.find(Column.CHANGE).isPresent()
                && result.find(Column.CHANGE).isEmpty()
                && !(((TabularStep) step.step()).operation() instanceof MapHeaders)
                && DataFlow.of(workspace.request().plan()).trace().steps().stream()
                        .anyMatch(traced -> traced.step().index() == step.index()
                                && traced.result().markers().equals(Set.of(Column.CHANGE)))) {
            throw new Failure(
                    ChangeError.DELETES_DROPPED,
                    "it leaves out the column _change, so deleted rows would pass for live ones. Keep the column, or first filter on it");
        }
    }

    private static String label(FlowStep flow) {
        Step step = flow.step();
        String name = step.name() == null ? "" : " '" + step.name() + "'";
        return "Step %s (%s%s)".formatted(flow.index() + 1, step.type(), name);
    }

    private static List<Relation> inputs(FlowStep step, Workspace workspace) {
        if (!step.unknownInputs().isEmpty()) {
            throw StepError.INVALID_STEP.because("no extract or earlier step gives the dataset '%s'"
                    .formatted(step.unknownInputs().get(0)));
        }
        if (!step.inputs().isEmpty()) {
            return step.inputs().stream().map(workspace::dataset).toList();
        }
        if (step.tablesRead().isEmpty()) {
            throw StepError.INVALID_STEP.because("it is not clear which dataset to read; name one with 'from'");
        }
        return List.of(workspace.table(step.tablesRead().get(0)));
    }
}
