package dev.millrace.model.step;

import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.required;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes a column of each name in {@code nameColumn}, and fills it from {@code valueColumn}.
 *
 * @param groupBy the columns that tell rows apart; null for all the others
 * @param names the columns to make; null for every name that occurs
 * @param aggregate null if a cell may have only one value
 */
public record Pivot(
        ColumnRef nameColumn,
        ColumnRef valueColumn,
        @Nullable List<ColumnRef> groupBy,
        @Nullable List<String> names,
        @Nullable Aggregate aggregate)
        implements Operation {
    public Pivot {
        required(nameColumn, "nameColumn");
        required(valueColumn, "valueColumn");
        groupBy = groupBy == null ? null : listOf(groupBy);
        names = names == null ? null : StepFields.newNames(StepFields.nonEmpty(names, "names"), "names");
    }
}
