package dev.millrace.model.step;

import java.util.List;

/**
 * What a tabular step does, as far as those who plan and check a job need to know. The records are in libs/steps. The
 * defaults suit a step that makes new rows from its input alone.
 */
public interface Operation {
    /** The datasets that it reads besides the step's own input. */
    default List<String> otherInputs() {
        return List.of();
    }

    /** The lookup and custom tables that it reads, each with its suffix. */
    default List<String> tablesRead() {
        return List.of();
    }

    /** The regular expressions among its options, which a save has DuckDB judge. */
    default List<String> regexes() {
        return List.of();
    }

    /** Whether it passes its input on as it is, or fails. Such a step runs on its own. */
    default boolean onlyChecks() {
        return false;
    }

    /** Empty unless it keeps only the rows that differ from the last job's; then the key that tells rows apart. */
    default List<ColumnRef> changesKey() {
        return List.of();
    }

    /** The columns that it tests, fills and drops, and whether it works across rows. */
    default Effect effect() {
        return Effect.NONE;
    }
}
