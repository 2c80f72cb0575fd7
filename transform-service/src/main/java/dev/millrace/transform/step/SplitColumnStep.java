package dev.millrace.transform.step;

import dev.millrace.model.step.SplitColumn;
import java.util.List;

final class SplitColumnStep {
    private SplitColumnStep() {}

    static Relation apply(SplitColumn step, Relation input, Workspace workspace) {
        int index = input.indexOf(step.column());
        List<Field> fields = input.fields();
        String separator = workspace.literal(step.separator());
        String parts = "string_split(%s, %s)".formatted(fields.get(index).sql(), separator);
        int last = step.into().size();
        for (int part = 1; part <= last; part++) {
            String value = part < last
                    ? "%s[%s]".formatted(parts, part)
                    : "list_aggregate(%s[%s:], 'string_agg', %s)".formatted(parts, part, separator);
            fields.add(index + part, Field.text(workspace.fill(step.into().get(part - 1)), value));
        }
        if (!step.keep()) {
            fields.remove(index);
        }
        return input.select(fields);
    }
}
