package dev.millrace.model.step;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.required;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns {@code columns}, or those from {@code fromColumn} to {@code toColumn}, into rows of a name and a value. */
public record Unpivot(
        @Nullable List<ColumnRef> columns,
        @Nullable ColumnRef fromColumn,
        @Nullable ColumnRef toColumn,
        String nameColumn,
        String valueColumn,
        @Nullable Aggregate aggregate)
        implements Operation {
    public Unpivot {
        StepFields.exactlyOne("columns, fromColumn", columns, fromColumn);
        columns = columns == null ? null : StepFields.nonEmpty(columns, "columns");
        if (toColumn != null && fromColumn == null) {
            throw invalid(
                    "toColumn",
                    "INVALID_VALUE",
                    "'toColumn' ends a range that 'fromColumn' starts; it doesn't go with 'columns'");
        }
        StepFields.newNames(
                List.of(required(nameColumn, "nameColumn"), required(valueColumn, "valueColumn")), "valueColumn");
    }
}
