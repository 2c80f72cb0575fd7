package dev.millrace.store;

import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;

/** Refusals by a store, which trying again won't cure. */
public enum StoreError implements ErrorCode {
    ACCESS_DENIED,
    STORE_REFUSED;

    /** Whether the store knows who asks, and forbids just this. */
    public static boolean isMissingRight(Failure failure) {
        return failure.code() == ACCESS_DENIED && !(failure instanceof LoginRefused);
    }

    @Override
    public Fault fault() {
        return Fault.USER;
    }
}
