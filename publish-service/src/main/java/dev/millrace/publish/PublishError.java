package dev.millrace.publish;

import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Fault;

/** Why a job could not be published. Each needs a change to the data or to the subscription. */
public enum PublishError implements ErrorCode {
    CHARACTER_NOT_ENCODABLE,
    VALUE_NEEDS_QUOTES,
    VALUE_DOES_NOT_FIT,
    SHEET_TOO_LARGE,
    EMPTY_DATASET,
    UNKNOWN_DATASET,
    FILE_NAME_CLASH,
    NOT_A_DESTINATION;

    @Override
    public Fault fault() {
        return Fault.USER;
    }
}
