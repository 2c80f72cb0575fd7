package dev.millrace.store;

import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Fault;

/** Refusals by a store, which trying again won't cure. */
public enum StoreError implements ErrorCode {
    ACCESS_DENIED,
    STORE_REFUSED;

    @Override
    public Fault fault() {
        return Fault.USER;
    }
}
