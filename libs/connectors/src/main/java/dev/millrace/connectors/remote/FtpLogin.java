package dev.millrace.connectors.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.connectors.FtpConnection;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.secret.Secret;
import java.io.IOException;
import java.security.cert.CertificateException;
import java.time.Duration;
import javax.net.ssl.SSLException;
import org.apache.commons.net.ftp.FTP;
import org.apache.commons.net.ftp.FTPClient;
import org.apache.commons.net.ftp.FTPReply;

/** Opens an FTP session. With TLS, no credential is sent before the server's certificate has been accepted. */
public final class FtpLogin {
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(30);
    static final Duration SILENCE_LIMIT = Duration.ofMinutes(2);

    private final FtpConnection connection;

    public FtpLogin(FtpConnection connection) {
        this.connection = connection;
    }

    public Session open() throws IOException {
        FTPClient ftp =
                connection.tls() == FtpConnection.Tls.NONE ? new FtpListing.PlainClient() : TlsFtpClient.of(connection);
        Sockets sockets = new Sockets(connection.port());
        ftp.setSocketFactory(sockets);
        ftp.setControlEncoding(UTF_8.name());
        ftp.setConnectTimeout((int) CONNECT_LIMIT.toMillis());
        ftp.setDefaultTimeout((int) SILENCE_LIMIT.toMillis());
        ftp.setDataTimeout(SILENCE_LIMIT);

        try {
            connect(ftp);
            logIn(ftp);
            return new FtpSession(ftp, sockets, requireNonNullElse(ftp.printWorkingDirectory(), ""));
        } catch (IOException | RuntimeException e) {
            sockets.closeAll();
            throw e;
        }
    }

    private void connect(FTPClient ftp) throws IOException {
        try {
            ftp.connect(connection.host(), connection.port());
        } catch (SSLException e) {
            if (e.getCause() instanceof CertificateException untrusted) {
                throw new Failure(
                        RemoteError.CERTIFICATE_NOT_TRUSTED,
                        "The certificate of %s is not trusted (%s); get it from the server's owner, and save it as the 'certificate' of connection '%s'"
                                .formatted(connection.address(), RemoteStore.reasonOf(untrusted), connection.name()),
                        e);
            }
            if (ftp.getReplyCode() > FTPReply.SERVICE_NOT_AVAILABLE) {
                throw new Failure(
                        RemoteError.NO_COMMON_PROTOCOL,
                        "%s does not offer TLS; ask its owner for it, or say 'tls: none' in connection '%s' to send the password and the files in the clear"
                                .formatted(connection.address(), connection.name()),
                        e);
            }
            throw e;
        }

        ftp.setTcpNoDelay(true);
    }

    private void logIn(FTPClient ftp) throws IOException {
        Secret password = connection.password();
        if (!ftp.login(connection.user(), password == null ? "" : password.reveal())) {
            String reply = ftp.getReplyString().strip();
            if (FTPReply.isNegativeTransient(ftp.getReplyCode())) {
                throw new IOException(reply);
            }
            throw new Failure(
                    RemoteError.LOGIN_REFUSED,
                    "%s refused the login of '%s' (%s); check the user, password and tls of connection '%s'"
                            .formatted(connection.address(), connection.user(), reply, connection.name()));
        }
        ftp.sendCommand("OPTS", "UTF8 ON");
        ftp.enterLocalPassiveMode();
        if (!ftp.setFileType(FTP.BINARY_FILE_TYPE) || (ftp instanceof TlsFtpClient tls && !tls.protectData())) {
            throw new Failure(
                    RemoteError.NO_COMMON_PROTOCOL,
                    "%s refuses binary or encrypted transfers (%s); ask its owner to allow them"
                            .formatted(
                                    connection.address(), ftp.getReplyString().strip()));
        }
    }
}
