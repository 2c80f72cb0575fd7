package dev.millrace.transform.step;

import static java.util.stream.Collectors.joining;

import dev.millrace.model.step.Check;
import java.util.ArrayList;
import java.util.List;

final class CheckStep {
    private CheckStep() {}

    static Relation apply(Check step, Relation input, Workspace workspace) {
        List<String> findings = new ArrayList<>();
        if (step.minRows() != null && input.rows() < step.minRows() && !workspace.sampled()) {
            findings.add("the row count is %s, below minRows %s".formatted(input.rows(), step.minRows()));
        }
        if (step.maxRows() != null && input.rows() > step.maxRows()) {
            findings.add("the row count is %s, above maxRows %s".formatted(input.rows(), step.maxRows()));
        }
        Keys.nulls(input, input.fields(step.notNull()), workspace).ifPresent(findings::add);
        if (!step.unique().isEmpty()) {
            List<Field> key = input.fields(step.unique());
            String complete =
                    key.stream().map(field -> field.sql() + " IS NOT NULL").collect(joining(" AND "));
            Keys.repeats(input, key, complete, workspace).ifPresent(findings::add);
        }
        if (!findings.isEmpty()) {
            throw StepError.CHECK_FAILED.because(
                    String.join("; ", findings) + ". Nothing was published; correct the data or the check");
        }
        return input;
    }
}
