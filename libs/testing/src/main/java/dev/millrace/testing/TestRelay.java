package dev.millrace.testing;

import dev.millrace.model.stage.Parallel;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Passes connections on to a port of this machine, until it is told to lose what they carry, as a broken proxy does. */
public final class TestRelay implements AutoCloseable {
    private final ServerSocket server = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
    private final List<Link> links = new CopyOnWriteArrayList<>();
    private final int target;
    private volatile boolean deaf;

    private static final class Link {
        final Socket client;
        final Socket upstream;
        volatile boolean silent;

        Link(Socket client, Socket upstream) {
            this.client = client;
            this.upstream = upstream;
        }
    }

    private interface Work {
        void run() throws IOException;
    }

    public TestRelay(int target) throws IOException {
        this.target = target;
        inBackground(this::accept);
    }

    public int port() {
        return server.getLocalPort();
    }

    /** The connections that are open stay so at both ends, and carry nothing more. New ones work. */
    public void silence() {
        links.forEach(link -> link.silent = true);
    }

    /** The same for new connections too. */
    public void silenceForGood() {
        deaf = true;
        silence();
    }

    private void accept() throws IOException {
        while (!server.isClosed()) {
            Socket client = server.accept();
            try {
                Link link = new Link(client, new Socket(InetAddress.getLoopbackAddress(), target));
                link.silent = deaf;
                links.add(link);
                inBackground(() -> pass(link, link.client, link.upstream));
                inBackground(() -> pass(link, link.upstream, link.client));
            } catch (IOException targetIsDown) {
                client.close();
            }
        }
    }

    private void pass(Link link, Socket from, Socket to) throws IOException {
        try {
            to.setTcpNoDelay(true);
            InputStream in = from.getInputStream();
            byte[] bytes = new byte[64 * 1024];
            for (int length = in.read(bytes); length >= 0 && !link.silent; length = in.read(bytes)) {
                to.getOutputStream().write(bytes, 0, length);
            }
        } finally {
            if (!link.silent) {
                end(link);
            }
        }
    }

    private void end(Link link) throws IOException {
        links.remove(link);
        link.client.close();
        link.upstream.close();
    }

    private static void inBackground(Work work) {
        Parallel.daemons("relay")
                .newThread(() -> {
                    try {
                        work.run();
                    } catch (IOException connectionEnded) {
                        return;
                    }
                })
                .start();
    }

    @Override
    public void close() throws IOException {
        server.close();
        for (Link link : links) {
            end(link);
        }
    }
}
