package dev.millrace.connectors.remote;

import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Fault;

/** Why no session with an SFTP or FTP server came about. Trying again won't help, and might lock the account. */
public enum RemoteError implements ErrorCode {
    LOGIN_REFUSED,
    HOST_KEY_MISMATCH,
    BAD_PRIVATE_KEY,
    CERTIFICATE_NOT_TRUSTED,
    NO_COMMON_PROTOCOL;

    @Override
    public Fault fault() {
        return Fault.USER;
    }
}
