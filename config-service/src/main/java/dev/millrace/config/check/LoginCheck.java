package dev.millrace.config.check;

import static dev.millrace.model.json.Fields.mapOf;

import dev.millrace.config.definition.DefinitionCheck;
import dev.millrace.config.definition.Review;
import dev.millrace.model.connection.FtpConnection;
import dev.millrace.model.connection.HttpConnection;
import dev.millrace.model.connection.S3Connection;
import dev.millrace.model.connection.SftpConnection;
import dev.millrace.model.definition.Definition;
import jakarta.inject.Singleton;

/** Warns of a connection that can't log in yet, as after a package has brought it, or that is not private. */
@Singleton
final class LoginCheck implements DefinitionCheck {
    @Override
    public void check(Definition saved, Review review) {
        if (saved instanceof SftpConnection sftp) {
            if (sftp.password() == null && sftp.privateKey() == null) {
                review.warn(
                        "password", "SECRET_NEEDED", "The connection can't log in; give it a password or a privateKey");
            }
            if (sftp.hostKey().equals(SftpConnection.UNKNOWN_KEY)) {
                review.warn(
                        "hostKey",
                        "HOST_KEY_NEEDED",
                        "Jobs fail until the key is pinned; test the connection to see the one that the server offers");
            }
        } else if (saved instanceof S3Connection bucket && bucket.secretKey() == null) {
            review.warn("secretKey", "SECRET_NEEDED", "The connection can't log in; give it a secretKey");
        } else if (saved instanceof HttpConnection http) {
            mapOf(http.headers()).forEach((name, value) -> {
                if (value == null) {
                    review.warn(
                            "headers." + name,
                            "SECRET_NEEDED",
                            "No request can be sent; give '%s' its value".formatted(name));
                }
            });
        } else if (saved instanceof FtpConnection ftp && ftp.tls() == FtpConnection.Tls.NONE) {
            review.warn(
                    "tls",
                    "NOT_ENCRYPTED",
                    "The password and the files travel in the clear; remove 'tls' if the server offers it");
        }
    }
}
