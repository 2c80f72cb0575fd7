package dev.millrace.reporting.connection;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Optional;
import java.util.function.Consumer;
import javax.net.SocketFactory;

/** A JDBC driver makes this factory from its name, and connects its sockets itself. */
public final class WatchedSockets extends SocketFactory {
    /** Inherited, since a driver with a login timeout connects in a thread of its own. */
    static final ThreadLocal<Consumer<WatchedSocket>> WATCHER = new InheritableThreadLocal<>();

    @Override
    public Socket createSocket() throws IOException {
        return watch(new WatchedSocket());
    }

    /** Hands the socket to the watch of the login that is under way. Another factory may call it too. */
    public static Socket watch(WatchedSocket socket) {
        Optional.ofNullable(WATCHER.get()).ifPresent(watcher -> watcher.accept(socket));
        return socket;
    }

    @Override
    public Socket createSocket(String host, int port) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
        throw new UnsupportedOperationException();
    }
}
