package dev.millrace.connectors.remote;

import dev.millrace.connectors.SftpConnection;
import dev.millrace.model.failure.Failure;

/** An SFTP server offered another key than the pinned one. */
public final class HostKeyMismatch extends Failure {
    private final String offered;

    HostKeyMismatch(SftpConnection connection, String offered, String fingerprint) {
        super(
                RemoteError.HOST_KEY_MISMATCH,
                "%s offers the host key %s (%s), which is not the hostKey of connection '%s'; have the server's owner confirm it, then save it as hostKey"
                        .formatted(connection.address(), fingerprint, offered, connection.name()));
        this.offered = offered;
    }

    /** In the form that {@code hostKey} takes. */
    public String offered() {
        return offered;
    }
}
