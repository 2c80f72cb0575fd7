package dev.millrace.transform.step;

import static java.util.Objects.requireNonNull;

import dev.millrace.model.step.SelectColumns;

final class SelectColumnsStep {
    private SelectColumnsStep() {}

    static Relation apply(SelectColumns step, Relation input) {
        return input.select(
                step.columns() != null
                        ? step.columns().stream().map(input::field).toList()
                        : input.fieldsExcept(input.fields(requireNonNull(step.except()))));
    }
}
