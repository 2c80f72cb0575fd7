package dev.millrace.model.parameter;

import dev.millrace.model.failure.Failure;

/** A job lacks a parameter's value, or was given one that does not fit. */
public final class InvalidParameter extends Failure {
    private final String parameter;

    public InvalidParameter(String parameter, String problem) {
        super(ParameterError.INVALID_PARAMETER, "The parameter '%s' %s".formatted(parameter, problem));
        this.parameter = parameter;
    }

    public String parameter() {
        return parameter;
    }
}
