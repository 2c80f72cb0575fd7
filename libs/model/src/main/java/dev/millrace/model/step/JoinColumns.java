package dev.millrace.model.step;

import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import java.util.List;

/** Strings columns together into a new one. */
public record JoinColumns(List<ColumnRef> columns, String separator, String into, Boolean keep) implements Operation {
    public JoinColumns {
        columns = StepFields.nonEmpty(columns, "columns");
        separator = requireNonNullElse(separator, "");
        required(into, "into");
        keep = requireNonNullElse(keep, false);
    }
}
