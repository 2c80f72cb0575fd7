package dev.millrace.steps;

import static java.util.Objects.requireNonNull;

import dev.millrace.model.step.ColumnRef;
import dev.millrace.model.step.Effect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps {@code columns}, in that order, or all columns {@code except} some. */
public record SelectColumns(
        @Nullable List<ColumnRef> columns, @Nullable List<ColumnRef> except) implements SqlOperation {
    public SelectColumns {
        StepFields.exactlyOne("columns, except", columns, except);
        columns = columns == null ? null : StepFields.nonEmpty(columns, "columns");
        except = except == null ? null : StepFields.nonEmpty(except, "except");
    }

    @Override
    public Effect effect() {
        return Effect.NONE.dropping(
                columns != null ? Effect.allBut(columns) : Effect.columns(requireNonNull(except))::contains);
    }

    @Override
    public Relation apply(Relation input, Workspace workspace) {
        return input.select(
                columns != null
                        ? columns.stream().map(input::field).toList()
                        : input.fieldsExcept(input.fields(requireNonNull(except))));
    }
}
