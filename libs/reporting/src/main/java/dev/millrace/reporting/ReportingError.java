package dev.millrace.reporting;

import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Fault;

public enum ReportingError implements ErrorCode {
    LOOKUP_TOO_LARGE(Fault.USER),
    VALUE_DOES_NOT_FIT(Fault.USER),
    MISSING_KEY(Fault.USER),
    NULL_KEY(Fault.USER),
    DUPLICATE_KEY(Fault.USER),
    UNMASKED_LOAD(Fault.USER),
    TABLE_INCOMPLETE(Fault.USER),
    TABLE_REFUSED(Fault.USER),
    TABLE_SUPERSEDED(Fault.USER),
    REPORTING_UNAVAILABLE(Fault.OUTSIDE);

    private final Fault fault;

    ReportingError(Fault fault) {
        this.fault = fault;
    }

    @Override
    public Fault fault() {
        return fault;
    }
}
