package dev.millrace.model.step;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import org.jspecify.annotations.Nullable;

/** One entry under {@code steps}. */
@JsonDeserialize(using = StepReader.class)
public sealed interface Step permits QueryStep, TabularStep {
    @Nullable
    String name();

    Boolean enabled();

    /** The step's key in YAML, as in {@code query} or {@code unpivot}. */
    String type();
}
