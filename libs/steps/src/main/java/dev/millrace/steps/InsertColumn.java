package dev.millrace.steps;

import static dev.millrace.model.json.Fields.required;

import dev.millrace.model.step.Effect;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds a column that holds one value, or null, at an index or last. */
public record InsertColumn(
        String name, @Nullable String value, @Nullable Integer at) implements SqlOperation {
    public InsertColumn {
        required(name, "name");
        StepFields.notNegative(at, "at");
    }

    @Override
    public Effect effect() {
        return Effect.NONE.setting(
                name, Effect.reads(List.of(), Stream.ofNullable(value).toList()));
    }

    @Override
    public Relation apply(Relation input, Workspace workspace) {
        String sql = value == null ? Field.NULL : workspace.literal(value);
        return input.insert(Field.text(workspace.fill(name), sql), at);
    }
}
