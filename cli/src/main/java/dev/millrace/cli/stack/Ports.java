package dev.millrace.cli.stack;

import dev.millrace.cli.CliError;
import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.HashSet;
import java.util.Set;

/** The ports of one stack. Each stays the same from start to start while it is free. */
public final class Ports {
    static final String HOST = "127.0.0.1";

    private final RememberedValues values;
    private final Set<Integer> given = new HashSet<>();

    Ports(DataFolder data, int apiPort) throws IOException {
        try {
            bind(apiPort);
        } catch (IOException e) {
            throw new Failure(
                    CliError.PORT_TAKEN,
                    "Port %d is taken or not allowed (%s). Stop what listens there, or choose another port with --port."
                            .formatted(apiPort, e.getMessage()));
        }
        given.add(apiPort);
        values = new RememberedValues(data.root().resolve("ports.properties"));
    }

    /** A port on loopback where nothing listens now. */
    public static int free() {
        try {
            return bind(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    int take(String name) {
        return Integer.parseInt(values.get(name, last -> claim(Integer.parseInt(last)), this::claimAny));
    }

    private String claimAny() {
        int port = free();
        return claim(port) ? Integer.toString(port) : claimAny();
    }

    private boolean claim(int port) {
        try {
            return given.add(bind(port));
        } catch (IOException taken) {
            return false;
        }
    }

    private static int bind(int port) throws IOException {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            return socket.getLocalPort();
        }
    }
}
