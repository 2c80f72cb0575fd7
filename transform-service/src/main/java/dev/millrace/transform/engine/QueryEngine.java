package dev.millrace.transform.engine;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.stage.Execution;

/** Runs one SELECT that can reach its sources and nothing else, within the limits, and stops when the job does. */
public interface QueryEngine {
    /** The result has the engine's labels, PostgreSQL's type names and the published spelling. */
    Dataset run(Selection selection, Execution execution);
}
