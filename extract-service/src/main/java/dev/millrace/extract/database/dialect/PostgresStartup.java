package dev.millrace.extract.database.dialect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.reporting.connection.WatchedSocket;
import dev.millrace.reporting.connection.WatchedSockets;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Properties;
import java.util.regex.Pattern;
import javax.net.ssl.SSLSocket;
import org.postgresql.core.SocketFactoryFactory;
import org.postgresql.ssl.LibPQFactory;
import org.postgresql.ssl.WrappedFactory;

/**
 * Lets a session start in the time zone that the source gives its own clients. pgJDBC always names the JVM's zone in its
 * startup message. That overrides the role's, the database's and the server's, and no plain login can read the server's
 * afterwards. So the driver is given sockets that leave that one setting out of the message.
 */
public final class PostgresStartup {
    /** The property that keeps the TLS factory which the user's URL names. */
    private static final String USERS_FACTORY = "millrace.sslfactory";

    private PostgresStartup() {}

    /** Of two options with one name, the driver takes the last. */
    static String withoutTimeZone(String url) {
        String named = url.replaceAll("([?&])sslfactory=", "$1" + USERS_FACTORY + "=");
        return named
                + (url.contains("?") ? "&" : "?")
                + "socketFactory=%s&sslfactory=%s".formatted(PlainSockets.class.getName(), TlsSockets.class.getName());
    }

    /** The driver asks only for unconnected sockets. */
    public static final class PlainSockets extends WrappedFactory {
        @Override
        public Socket createSocket() throws IOException {
            return WatchedSockets.watch(new WatchedSocket() {
                @Override
                public OutputStream getOutputStream() throws IOException {
                    return new Filter(super.getOutputStream());
                }
            });
        }
    }

    /** Leaves all of TLS to the factory that the driver would have taken. */
    public static final class TlsSockets extends WrappedFactory {
        public TlsSockets(Properties properties) throws SQLException {
            Properties users = new Properties(properties);
            users.setProperty("sslfactory", properties.getProperty(USERS_FACTORY, LibPQFactory.class.getName()));
            factory = SocketFactoryFactory.getSslSocketFactory(users);
        }

        @Override
        public Socket createSocket(Socket plain, String host, int port, boolean autoClose) throws IOException {
            return new ForwardingSslSocket((SSLSocket) super.createSocket(plain, host, port, autoClose)) {
                /** The driver asks this of its own factory only, to learn that a client's key can't be read. */
                @Override
                public void startHandshake() throws IOException {
                    super.startHandshake();
                    if (factory instanceof LibPQFactory standard) {
                        try {
                            standard.throwKeyManagerException();
                        } catch (SQLException e) {
                            throw new IOException(e.getMessage(), e);
                        }
                    }
                }

                @Override
                public OutputStream getOutputStream() throws IOException {
                    return new Filter(super.getOutputStream());
                }
            };
        }
    }

    /** The driver writes a startup message in one piece: its length, the protocol's version, and names with values. */
    private static final class Filter extends FilterOutputStream {
        private static final int HEAD_BYTES = 8;
        private static final short MAJOR_VERSION = 3;
        private static final Pattern TIME_ZONE = Pattern.compile("^((?:[^\0]+\0[^\0]*\0)*?)TimeZone\0[^\0]*\0");

        Filter(OutputStream out) {
            super(out);
        }

        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
            ByteBuffer head = ByteBuffer.wrap(bytes, from, length);
            if (length <= HEAD_BYTES || head.getInt() != length || head.getShort() != MAJOR_VERSION) {
                out.write(bytes, from, length);
                return;
            }
            String settings = new String(bytes, from + HEAD_BYTES, length - HEAD_BYTES, ISO_8859_1);
            byte[] kept = TIME_ZONE.matcher(settings).replaceFirst("$1").getBytes(ISO_8859_1);
            out.write(ByteBuffer.allocate(HEAD_BYTES + kept.length)
                    .putInt(HEAD_BYTES + kept.length)
                    .putShort(MAJOR_VERSION)
                    .putShort(head.getShort())
                    .put(kept)
                    .array());
        }
    }
}
