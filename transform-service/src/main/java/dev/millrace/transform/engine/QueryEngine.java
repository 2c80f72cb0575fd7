package dev.millrace.transform.engine;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.stage.Execution;

/** Runs one SELECT that can reach its sources and nothing else, within the limits, and stops when the job does. */
public interface QueryEngine {
    /** The result has the engine's labels, PostgreSQL's type names and the published spelling. */
    Dataset run(Selection selection, Execution execution);

    /** Whether a query gets the column as text, for want of its type. */
    boolean lacksType(Column column);
}
