package dev.millrace.steps;

import dev.millrace.model.step.ColumnRef;
import dev.millrace.model.step.Effect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the first of the rows that are equal in {@code columns}. Null means all columns. */
public record Distinct(@Nullable List<ColumnRef> columns) implements SqlOperation {
    public Distinct {
        columns = columns == null ? null : StepFields.nonEmpty(columns, "columns");
    }

    @Override
    public Effect effect() {
        return columns == null ? Effect.NONE : Effect.NONE.with(new Effect.Total(false, Effect.columns(columns)));
    }

    @Override
    public Relation apply(Relation input, Workspace workspace) {
        List<Field> key = columns == null ? input.fields() : input.fields(columns);
        if (input.isKnownUnique(key)) {
            return input;
        }
        String table = workspace.stored(input).source();
        return workspace.store(
                input.fields(),
                table,
                "WHERE rowid IN (SELECT min(rowid) FROM %s GROUP BY %s) ORDER BY rowid"
                        .formatted(table, Field.list(key)));
    }
}
