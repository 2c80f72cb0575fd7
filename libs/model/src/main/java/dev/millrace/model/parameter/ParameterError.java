package dev.millrace.model.parameter;

import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Fault;

public enum ParameterError implements ErrorCode {
    UNKNOWN_PARAMETER,
    INVALID_PARAMETER;

    @Override
    public Fault fault() {
        return Fault.USER;
    }
}
