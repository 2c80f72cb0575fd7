package dev.millrace.transform;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.transform.duckdb.DuckSession;

/** What a run of tabular steps works with. */
public interface StepContext {
    /** The stage's request, with the results of all earlier steps. */
    StageRequest request();

    Execution execution();

    /** Where the run's first step stands among the subscription's steps, disabled ones included. */
    int firstIndex();

    /** A session of this run's own, which the stage closes. */
    DuckSession duck();

    /** The newest dataset of that name. */
    Dataset dataset(String name);

    /** A lookup or custom table, named with its suffix: as an earlier step wrote it, else as bound. */
    Dataset table(String name);
}
