package dev.millrace.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** An HTTP server on loopback that records what it is sent. It answers 204, unless it has been told otherwise. */
public final class TestReceiver implements AutoCloseable {
    /** {@code line} is the method and the target, as in {@code POST /a?b}. */
    public record Call(String line, Headers headers, String body) {
        public String header(String name) {
            return requireNonNull(headers.getFirst(name), name);
        }
    }

    private final List<Call> calls = new CopyOnWriteArrayList<>();
    private final Queue<Integer> statuses = new ConcurrentLinkedQueue<>();
    private final Headers replyHeaders = new Headers();
    private final HttpServer server;

    public TestReceiver() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            calls.add(new Call(
                    exchange.getRequestMethod() + " " + exchange.getRequestURI(), exchange.getRequestHeaders(), body));
            exchange.getResponseHeaders().putAll(replyHeaders);
            exchange.sendResponseHeaders(requireNonNullElse(statuses.poll(), 204), -1);
            exchange.close();
        });
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** The statuses of the next answers. */
    public void answer(Integer... next) {
        statuses.addAll(List.of(next));
    }

    /** The {@code Retry-After} of all answers. Set it before the first call. */
    public void retryAfter(String value) {
        header("Retry-After", value);
    }

    /** A header of all answers. Set it before the first call. */
    public void header(String name, String value) {
        replyHeaders.set(name, value);
    }

    /** It grows as calls come in. */
    public List<Call> calls() {
        return calls;
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
