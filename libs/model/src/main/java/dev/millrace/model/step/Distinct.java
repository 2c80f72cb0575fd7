package dev.millrace.model.step;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the first of the rows that are equal in {@code columns}. Null means all columns. */
public record Distinct(@Nullable List<ColumnRef> columns) implements Operation {
    public Distinct {
        columns = columns == null ? null : StepFields.nonEmpty(columns, "columns");
    }
}
