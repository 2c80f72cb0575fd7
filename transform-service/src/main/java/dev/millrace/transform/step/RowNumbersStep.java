package dev.millrace.transform.step;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.step.RowNumbers;

final class RowNumbersStep {
    private RowNumbersStep() {}

    static Relation apply(RowNumbers step, Relation input, Workspace workspace) {
        String number = "CAST(row_number() OVER () - 1 + %s AS VARCHAR)".formatted(step.start());
        return input.insert(new Field(new Column(workspace.fill(step.name()), "bigint"), number), step.at());
    }
}
