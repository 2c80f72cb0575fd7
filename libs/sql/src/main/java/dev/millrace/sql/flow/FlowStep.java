package dev.millrace.sql.flow;

import dev.millrace.model.step.ColumnRef;
import dev.millrace.model.step.QueryStep;
import dev.millrace.model.step.Step;
import dev.millrace.model.step.TabularStep;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An enabled step, with what it reads and writes. Tables have their suffix.
 *
 * @param index its place in the subscription, where disabled steps count too
 * @param inputs the job's datasets that it reads; a tabular step's own input comes first. A check of a query that
 *     writes no file has none, and reads that query's table
 * @param unknownInputs the datasets that it names and that nothing before it gives
 */
public record FlowStep(
        int index,
        Step step,
        List<String> inputs,
        List<String> unknownInputs,

        List<String> tablesRead,
        @Nullable String output,
        List<String> tablesWritten) {
    /** Empty unless it is a {@code changes} step. */
    public List<ColumnRef> changesKey() {
        return step instanceof TabularStep tabular ? tabular.operation().changesKey() : List.of();
    }

    /** Where a problem with it lies in its subscription. */
    public String path() {
        return "steps[%s]".formatted(index);
    }

    /** What a sentence about it starts with. */
    public String label() {
        return step instanceof QueryStep query
                ? "Query '%s'".formatted(query.query())
                : "The %s step".formatted(step.type());
    }
}
