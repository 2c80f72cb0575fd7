package dev.millrace.model.stage;

import dev.millrace.model.job.Stage;

/** All that a worker needs for one attempt at one stage. */
public record StageRequest(
        String executionId, Stage stage, JobContext job, Plan plan, Bindings bindings, Results results) {
    public StageRequest with(Results newer) {
        return new StageRequest(executionId, stage, job, plan, bindings, newer);
    }
}
