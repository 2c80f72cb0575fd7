package dev.millrace.extract.database;

import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Fault;

/** What can go wrong with a source database. */
public enum SourceError implements ErrorCode {
    SOURCE_UNAVAILABLE(Fault.OUTSIDE),
    SOURCE_LOGIN_REFUSED(Fault.USER),
    SOURCE_POOLER_REFUSED(Fault.USER),
    SOURCE_ACCESS_DENIED(Fault.USER),
    SOURCE_QUERY_FAILED(Fault.USER),
    SOURCE_TIME_LIMIT(Fault.USER),
    UNKNOWN_TABLE(Fault.USER),
    INVALID_OPTION(Fault.USER),
    VALUE_DOES_NOT_FIT(Fault.USER),
    OPT_OUTS_EXPOSED(Fault.USER);

    private final Fault fault;

    SourceError(Fault fault) {
        this.fault = fault;
    }

    @Override
    public Fault fault() {
        return fault;
    }
}
