package dev.millrace.model.publish;

import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import java.util.List;

/** A dataset that goes into a reporting table. */
public record Load(String dataset, String table, List<String> key, Boolean enabled) {
    public Load {
        required(dataset, "dataset");
        table = requireNonNullElse(table, dataset);
        key = listOf(key);
        enabled = requireNonNullElse(enabled, true);
    }
}
