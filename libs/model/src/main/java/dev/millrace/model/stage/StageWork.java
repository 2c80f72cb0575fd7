package dev.millrace.model.stage;

import dev.millrace.model.job.Stage;

/** A worker's own code. It may be run again for the same job, and for several jobs at once. */
public interface StageWork {
    Stage stage();

    /** Gives the request's results with this stage's part added. */
    Results run(StageRequest request, Execution execution);
}
