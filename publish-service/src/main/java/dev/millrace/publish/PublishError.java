package dev.millrace.publish;

import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Fault;

/** Why a job could not be published. Each needs a change to the data, the subscription or the destination. */
public enum PublishError implements ErrorCode {
    EMPTY_DATASET,
    UNKNOWN_DATASET,
    FILE_NAME_CLASH,
    NOT_COLLECTED,
    NOT_A_DESTINATION;

    @Override
    public Fault fault() {
        return Fault.USER;
    }
}
