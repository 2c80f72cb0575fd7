package dev.millrace.config.notify;

import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Fault;

enum NotifyError implements ErrorCode {
    MAIL_REFUSED,
    NO_MAIL_SERVER;

    @Override
    public Fault fault() {
        return Fault.USER;
    }
}
