package dev.millrace.model.failure;

/** The failures that any module may raise. */
public enum CommonError implements ErrorCode {
    INVALID_REQUEST(Fault.USER),
    INVALID_PATH(Fault.USER),
    UNKNOWN_COLUMN(Fault.USER),
    UNAUTHENTICATED(Fault.USER),
    FORBIDDEN(Fault.USER),
    NOT_FOUND(Fault.USER),
    CONFLICT(Fault.USER),
    EXPIRED(Fault.USER),
    STALE_REVISION(Fault.USER),
    TOO_LARGE(Fault.USER),
    STOPPED(Fault.USER),
    UNAVAILABLE(Fault.OUTSIDE),
    STORE_UNAVAILABLE(Fault.OUTSIDE),
    WORKER_LOST(Fault.INTERNAL),
    DATASET_DAMAGED(Fault.INTERNAL),
    INTERNAL_ERROR(Fault.INTERNAL);

    private final Fault fault;

    CommonError(Fault fault) {
        this.fault = fault;
    }

    @Override
    public Fault fault() {
        return fault;
    }
}
