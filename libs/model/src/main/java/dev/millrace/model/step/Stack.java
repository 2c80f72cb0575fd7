package dev.millrace.model.step;

import java.util.List;

/** Puts the rows of other datasets below the input's, matching columns by name. */
public record Stack(List<String> with) implements Operation {
    public Stack {
        with = StepFields.nonEmpty(with, "with");
    }

    @Override
    public List<String> otherInputs() {
        return with;
    }
}
