package dev.millrace.model.step;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import java.util.List;

/** Cuts a column at each separator. The last of the new columns takes all the rest. */
public record SplitColumn(ColumnRef column, String separator, List<String> into, Boolean keep) implements Operation {
    public SplitColumn {
        required(column, "column");
        if (separator == null || separator.isEmpty()) {
            throw invalid("separator", "MISSING_FIELD", "'separator' is required; give the text between the parts");
        }
        into = StepFields.newNames(listOf(into), "into");
        if (into.size() < 2) {
            throw invalid("into", "INVALID_VALUE", "'into' needs at least two names, one for each part");
        }
        keep = requireNonNullElse(keep, false);
    }
}
