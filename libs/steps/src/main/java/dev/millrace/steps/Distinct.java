package dev.millrace.steps;

import dev.millrace.model.step.ColumnRef;
import dev.millrace.model.step.Effect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the first of the rows that are equal in {@code columns}, unless {@code keep} says the last. Null means all columns. */
public record Distinct(
        @Nullable List<ColumnRef> columns, @Nullable Keep keep) implements SqlOperation {
    public enum Keep {
        FIRST,
        LAST
    }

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
                "WHERE rowid IN (SELECT %s(rowid) FROM %s GROUP BY %s) ORDER BY rowid"
                        .formatted(keep == Keep.LAST ? "max" : "min", table, Field.list(key)));
    }
}
