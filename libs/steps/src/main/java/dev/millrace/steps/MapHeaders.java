package dev.millrace.steps;

import static dev.millrace.model.json.Fields.invalid;

import dev.millrace.model.step.ColumnRef;
import dev.millrace.model.step.Effect;
import java.util.List;

/** Renames each of {@code columns} to the name at the same place in {@code to}. */
public record MapHeaders(List<ColumnRef> columns, List<String> to) implements SqlOperation {
    public MapHeaders {
        columns = StepFields.nonEmpty(columns, "columns");
        to = StepFields.newNames(StepFields.nonEmpty(to, "to"), "to");
        if (columns.size() != to.size()) {
            throw invalid(
                    "to",
                    "INVALID_VALUE",
                    "'columns' has %d items and 'to' has %d; give one new name for each column"
                            .formatted(columns.size(), to.size()));
        }
    }

    @Override
    public Effect effect() {
        Effect effect = Effect.NONE.dropping(Effect.columns(columns)::contains);
        for (int item = 0; item < columns.size(); item++) {
            effect = effect.renaming(
                    Effect.columns(List.of(columns.get(item))).iterator().next(), to.get(item));
        }
        return effect;
    }

    @Override
    public Relation apply(Relation input, Workspace workspace) {
        if (input.fields(columns).size() < columns.size()) {
            throw StepError.INVALID_STEP.because("'columns' names one column twice; give each column one new name");
        }
        List<Field> fields = input.fields();
        for (int item = 0; item < columns.size(); item++) {
            int index = input.indexOf(columns.get(item));
            fields.set(index, fields.get(index).named(workspace.fill(to.get(item))));
        }
        return input.select(fields);
    }
}
