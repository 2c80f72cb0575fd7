package dev.millrace.steps;

import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;

/** The ways in which a tabular step fails. */
enum StepError implements ErrorCode {
    DUPLICATE_COLUMN,
    INVALID_STEP,
    NOT_A_NUMBER,
    NUMBER_TOO_LONG,
    NOT_A_DATE,
    NULL_KEY,
    DUPLICATE_KEY,
    CHECK_FAILED;

    @Override
    public Fault fault() {
        return Fault.USER;
    }

    Failure because(String message) {
        return new Failure(this, message);
    }
}
