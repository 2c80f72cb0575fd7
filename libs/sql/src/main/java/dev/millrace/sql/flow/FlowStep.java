package dev.millrace.sql.flow;

import dev.millrace.model.step.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An enabled step, with what it reads and writes. Tables have their suffix.
 *
 * @param index its place in the subscription, where disabled steps count too
 * @param inputs the job's datasets that it reads; a tabular step's own input comes first. A check of a query that
 *     writes no file has none, and reads that query's table
 * @param unknownInputs the datasets that it names and that nothing before it gives
 * @param deltaInputs those of its inputs that hold only changes
 */
public record FlowStep(
        int index,
        Step step,
        List<String> inputs,
        List<String> unknownInputs,
        List<String> deltaInputs,
        List<String> tablesRead,
        @Nullable String output,
        List<String> tablesWritten) {}
