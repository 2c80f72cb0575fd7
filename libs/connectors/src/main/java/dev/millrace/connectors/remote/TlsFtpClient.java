package dev.millrace.connectors.remote;

import static java.util.Objects.requireNonNull;

import dev.millrace.connectors.FtpConnection;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import org.apache.commons.io.IOUtils;
import org.apache.commons.net.ftp.FTPReply;
import org.apache.commons.net.ftp.FTPSClient;
import org.jspecify.annotations.Nullable;

/**
 * FTP over TLS that checks certificates, which the library does not by default, and whose data connections resume the
 * control connection's TLS session, as vsftpd, ProFTPD and FileZilla Server demand.
 */
final class TlsFtpClient extends FTPSClient implements FtpListing.DataCommands {
    private final SSLContext tls;
    private final FtpConnection connection;
    private @Nullable SSLSocket data;

    private TlsFtpClient(SSLContext tls, FtpConnection connection) {
        super(connection.tls() == FtpConnection.Tls.IMPLICIT, tls);
        this.tls = tls;
        this.connection = connection;
        setEndpointCheckingEnabled(connection.certificate() == null);
    }

    static TlsFtpClient of(FtpConnection connection) {
        try {
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(
                    null,
                    connection.certificate() == null
                            ? null
                            : new TrustManager[] {new Pinned(connection.certificates())},
                    null);
            return new TlsFtpClient(tls, connection);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    boolean protectData() throws IOException {
        return FTPReply.isPositiveCompletion(sendCommand("PBSZ", "0"))
                && FTPReply.isPositiveCompletion(sendCommand("PROT", "P"));
    }

    @Override
    protected @Nullable Socket _openDataConnection_(String command, @Nullable String argument) throws IOException {
        Socket plain = super._openDataConnection_(command, argument);
        if (plain == null) {
            return null;
        }
        SSLSocket secure =
                (SSLSocket) tls.getSocketFactory().createSocket(plain, connection.host(), connection.port(), true);
        SSLParameters parameters = secure.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm(isEndpointCheckingEnabled() ? "HTTPS" : null);
        secure.setSSLParameters(parameters);
        secure.startHandshake();
        data = secure;
        return secure;
    }

    /**
     * Waits for the server to close its side. Closing with its TLS messages unread would reset the connection, which
     * can cut the file short, and would lose the ticket that the next transfer resumes with.
     */
    void endUpload() throws IOException {
        SSLSocket socket = requireNonNull(data);
        InputStream rest = socket.getInputStream();
        socket.shutdownOutput();
        // Many servers close abruptly. Their reply on the control connection tells whether the file is whole.
        IOUtils.closeQuietly(() -> IOUtils.consume(rest));
    }

    private record Pinned(List<Certificate> certificates) implements X509TrustManager {
        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
            if (!certificates.contains(chain[0])) {
                throw new CertificateException("it is not the one in the connection");
            }
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
            throw new CertificateException("This side is the client");
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }

    @Override
    public @Nullable Socket open(String command, @Nullable String argument) throws IOException {
        return _openDataConnection_(command, argument);
    }
}
