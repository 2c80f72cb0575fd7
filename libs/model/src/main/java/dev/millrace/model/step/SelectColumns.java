package dev.millrace.model.step;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps {@code columns}, in that order, or all columns {@code except} some. */
public record SelectColumns(
        @Nullable List<ColumnRef> columns, @Nullable List<ColumnRef> except) implements Operation {
    public SelectColumns {
        StepFields.exactlyOne("columns, except", columns, except);
        columns = columns == null ? null : StepFields.nonEmpty(columns, "columns");
        except = except == null ? null : StepFields.nonEmpty(except, "except");
    }
}
