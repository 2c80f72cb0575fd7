package dev.millrace.sql.flow;

import dev.millrace.model.step.Effect;

/**
 * A step, with what it makes of its inputs.
 *
 * @param result what its rows hold, whether or not its author has said that this is meant
 * @param meant whether it is a query with {@code changesOnly}
 */
public record TracedStep(FlowStep step, Effect effect, Contents result, boolean joinsDeltas, boolean meant) {}
