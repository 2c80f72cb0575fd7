package dev.millrace.connectors.remote;

import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.IOUtils;
import org.apache.commons.net.DefaultSocketFactory;

/** Remembers the plain sockets of an FTP session. Closing them ends any call, also one that is blocked inside TLS. */
final class Sockets extends DefaultSocketFactory {
    private final Set<Socket> made = ConcurrentHashMap.newKeySet();

    private final int controlPort;

    Sockets(int controlPort) {
        this.controlPort = controlPort;
    }

    /** Java finds the TLS session to resume by the port that a socket reports, so each reports that of the control connection. */
    @Override
    public Socket createSocket() {
        made.removeIf(Socket::isClosed);
        Socket socket = new Socket() {
            @Override
            public int getPort() {
                return controlPort;
            }
        };
        made.add(socket);
        return socket;
    }

    void closeAll() {
        made.forEach(IOUtils::closeQuietly);
    }
}
