package dev.millrace.sql.flow;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.query.Input;

/** Why a job may see only a part of a dataset's rows, and another job the rest. */
public sealed interface Origin {
    /** Whether the part is what has changed. If not, it is files that are moved away once they are read. */
    boolean changes();

    /** The dataset that first has only that part. */
    String dataset();

    record Extracted(String dataset, boolean changes) implements Origin {}

    record Streamed(Input input, boolean changes) implements Origin {
        @Override
        public String dataset() {
            return input.as();
        }
    }

    /** A {@code changes} step. */
    record Compared(FlowStep step) implements Origin {
        @Override
        public boolean changes() {
            return true;
        }

        @Override
        public String dataset() {
            return requireNonNullElse(step.output(), "");
        }
    }
}
