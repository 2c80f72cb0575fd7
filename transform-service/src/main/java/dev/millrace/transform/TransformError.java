package dev.millrace.transform;

import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Fault;

/** The ways in which a query fails. */
public enum TransformError implements ErrorCode {
    QUERY_FAILED,
    UNKNOWN_TABLE,
    NO_STREAM,
    NOT_ONE_VALUE,
    TIME_LIMIT,
    MEMORY_LIMIT,
    DISK_LIMIT,
    ENGINE_CRASHED;

    /** Even a crash is put down to the query: running it again would only crash another engine. */
    @Override
    public Fault fault() {
        return Fault.USER;
    }
}
