package dev.millrace.model.step;

import static dev.millrace.model.json.Fields.invalid;

import java.util.List;

/** Renames each of {@code columns} to the name at the same place in {@code to}. */
public record MapHeaders(List<ColumnRef> columns, List<String> to) implements Operation {
    public MapHeaders {
        columns = StepFields.nonEmpty(columns, "columns");
        to = StepFields.newNames(StepFields.nonEmpty(to, "to"), "to");
        if (columns.size() != to.size()) {
            throw invalid(
                    "to",
                    "INVALID_VALUE",
                    "'columns' has %d items and 'to' has %d; give one new name for each column"
                            .formatted(columns.size(), to.size()));
        }
    }
}
