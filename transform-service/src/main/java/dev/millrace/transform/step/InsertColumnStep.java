package dev.millrace.transform.step;

import dev.millrace.model.step.InsertColumn;

final class InsertColumnStep {
    private InsertColumnStep() {}

    static Relation apply(InsertColumn step, Relation input, Workspace workspace) {
        String value = step.value() == null ? Field.NULL : workspace.literal(step.value());
        return input.insert(Field.text(workspace.fill(step.name()), value), step.at());
    }
}
