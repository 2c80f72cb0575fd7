package dev.millrace.steps;

import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.step.Effect;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds a column that counts the rows from {@code start}, at an index or last. */
public record RowNumbers(String name, Long start, @Nullable Integer at) implements SqlOperation {
    public RowNumbers {
        name = required(requireNonNullElse(name, "row_number"), "name");
        start = requireNonNullElse(start, 1L);
        StepFields.notNegative(at, "at");
    }

    @Override
    public Effect effect() {
        return Effect.NONE.setting(name, Set.of()).with(Effect.Total.PLAIN);
    }

    @Override
    public Relation apply(Relation input, Workspace workspace) {
        String number = "CAST(row_number() OVER () - 1 + %s AS VARCHAR)".formatted(start);
        return input.insert(new Field(new Column(workspace.fill(name), "bigint"), number), at);
    }
}
