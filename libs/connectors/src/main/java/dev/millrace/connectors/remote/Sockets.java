package dev.millrace.connectors.remote;

import java.io.IOException;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.IOUtils;
import org.apache.commons.net.DefaultSocketFactory;

/** Remembers the plain sockets of an FTP session. Closing them ends any call, also one that is blocked inside TLS. */
final class Sockets extends DefaultSocketFactory {
    private final Set<Socket> made = ConcurrentHashMap.newKeySet();

    @Override
    public Socket createSocket() throws IOException {
        made.removeIf(Socket::isClosed);
        Socket socket = super.createSocket();
        made.add(socket);
        return socket;
    }

    void closeAll() {
        made.forEach(IOUtils::closeQuietly);
    }
}
