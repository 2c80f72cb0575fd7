package dev.millrace.model.builder;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.required;

import java.util.List;

/** A pivot: one result column for each of the {@code values} of {@code column}, holding {@code cell}. */
public record Spread(String column, List<String> values, Term cell) {
    public Spread {
        required(column, "column");
        values = listOf(values);
        if (values.isEmpty()) {
            throw invalid(
                    "values",
                    "MISSING_FIELD",
                    "List the values that become columns; the pivot step finds them by itself");
        }
        if (required(cell, "cell").aggregate() == null) {
            throw invalid(
                    "cell.aggregate", "MISSING_FIELD", "A cell stands for several rows; add an aggregate, such as sum");
        }
    }
}
