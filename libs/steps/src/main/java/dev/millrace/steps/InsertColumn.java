package dev.millrace.steps;

import static dev.millrace.model.json.Fields.required;

import org.jspecify.annotations.Nullable;

/** Adds a column that holds one value, or null, at an index or last. */
public record InsertColumn(
        String name, @Nullable String value, @Nullable Integer at) implements SqlOperation {
    public InsertColumn {
        required(name, "name");
        StepFields.notNegative(at, "at");
    }

    @Override
    public Relation apply(Relation input, Workspace workspace) {
        String sql = value == null ? Field.NULL : workspace.literal(value);
        return input.insert(Field.text(workspace.fill(name), sql), at);
    }
}
