package dev.millrace.model.secret;

import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Fault;

public enum SecretError implements ErrorCode {
    SECRET_UNREADABLE;

    @Override
    public Fault fault() {
        return Fault.USER;
    }
}
