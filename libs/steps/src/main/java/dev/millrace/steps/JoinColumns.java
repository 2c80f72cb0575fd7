package dev.millrace.steps;

import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.millrace.model.step.ColumnRef;
import dev.millrace.model.step.Effect;
import java.util.List;

/** Strings columns together into a new one. */
public record JoinColumns(List<ColumnRef> columns, String separator, String into, Boolean keep)
        implements SqlOperation {
    public JoinColumns {
        columns = StepFields.nonEmpty(columns, "columns");
        separator = requireNonNullElse(separator, "");
        required(into, "into");
        keep = requireNonNullElse(keep, false);
    }

    /** A null part counts as empty, so that the others keep their places. Only nulls alone give null. */
    @Override
    public Effect effect() {
        return Effect.NONE
                .setting(into, Effect.reads(columns, List.of(separator)))
                .dropping(column -> !keep && Effect.columns(columns).contains(column));
    }

    @Override
    public Relation apply(Relation input, Workspace workspace) {
        List<Field> parts = columns.stream().map(input::field).toList();
        String separated = parts.stream().map(Field::sql).collect(joining(", " + workspace.literal(separator) + ", "));
        Field joined = Field.text(
                workspace.fill(into),
                "CASE WHEN coalesce(%s) IS NOT NULL THEN concat(%s) END".formatted(Field.list(parts), separated));
        if (keep) {
            return input.insert(joined, null);
        }
        List<Field> fields = input.fields();
        fields.set(fields.indexOf(parts.get(0)), joined);
        fields.removeAll(parts);
        return input.select(fields);
    }
}
