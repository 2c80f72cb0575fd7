package dev.millrace.transform.step;

import static java.util.stream.Collectors.joining;

import dev.millrace.model.step.JoinColumns;
import java.util.List;

final class JoinColumnsStep {
    private JoinColumnsStep() {}

    /** A null part counts as empty, so that the others keep their places. Only nulls alone give null. */
    static Relation apply(JoinColumns step, Relation input, Workspace workspace) {
        List<Field> parts = step.columns().stream().map(input::field).toList();
        String separated =
                parts.stream().map(Field::sql).collect(joining(", " + workspace.literal(step.separator()) + ", "));
        Field joined = Field.text(
                workspace.fill(step.into()),
                "CASE WHEN coalesce(%s) IS NOT NULL THEN concat(%s) END".formatted(Field.list(parts), separated));
        if (step.keep()) {
            return input.insert(joined, null);
        }
        List<Field> fields = input.fields();
        fields.set(fields.indexOf(parts.get(0)), joined);
        fields.removeAll(parts);
        return input.select(fields);
    }
}
