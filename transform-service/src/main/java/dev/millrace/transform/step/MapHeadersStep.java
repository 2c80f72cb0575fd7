package dev.millrace.transform.step;

import dev.millrace.model.step.MapHeaders;
import java.util.List;

final class MapHeadersStep {
    private MapHeadersStep() {}

    static Relation apply(MapHeaders step, Relation input, Workspace workspace) {
        if (input.fields(step.columns()).size() < step.columns().size()) {
            throw StepError.INVALID_STEP.because("'columns' names one column twice; give each column one new name");
        }
        List<Field> fields = input.fields();
        for (int item = 0; item < step.columns().size(); item++) {
            int index = input.indexOf(step.columns().get(item));
            fields.set(index, fields.get(index).named(workspace.fill(step.to().get(item))));
        }
        return input.select(fields);
    }
}
