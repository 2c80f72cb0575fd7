package dev.millrace.transform;

import dev.millrace.model.stage.StepResult;
import dev.millrace.model.step.Step;
import java.util.List;

/** Runs consecutive tabular steps, so that they can share one pass over the rows. A {@code check} comes alone. */
public interface TabularSteps {
    /** Gives one result for each step. */
    List<StepResult> run(List<Step> steps, StepContext context);
}
