package dev.millrace.config.file;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.failure.Failure;
import io.vertx.core.Vertx;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class ReplyStreamTest {
    private static final int MEGABYTE = 1 << 20;

    private final Vertx vertx = Vertx.vertx();
    private final CompletableFuture<String> outcome = new CompletableFuture<>();

    @AfterEach
    void stop() {
        vertx.close().toCompletionStage().toCompletableFuture().join();
    }

    @ParameterizedTest
    @EnumSource
    void aWholeBodyArrives(HttpClient.Version version) throws Exception {
        byte[] body = new byte[3 * MEGABYTE + 1];
        new Random(1).nextBytes(body);

        assertThat(get(serve(null, Duration.ofSeconds(30), out -> out.write(body)), version))
                .isEqualTo(body);
    }

    @ParameterizedTest
    @CsvSource({"HTTP_1_1,", "HTTP_1_1, 1048576", "HTTP_2,", "HTTP_2, 1048576"})
    void aFailureAfterTheLastByteIsAnErrorToTheClient(HttpClient.Version version, @Nullable Long length) {
        int port = serve(length, Duration.ofSeconds(30), ReplyStreamTest::failAtTheEnd);

        assertThatThrownBy(() -> get(port, version)).isInstanceOf(IOException.class);
    }

    @Test
    void aCutIsNoEndOfFileWhereThatWouldEndTheBody() throws IOException {
        try (Socket client = ask(serve(null, Duration.ofSeconds(30), ReplyStreamTest::failAtTheEnd), "HTTP/1.0")) {
            assertThatThrownBy(() -> client.getInputStream().readAllBytes()).isInstanceOf(IOException.class);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {MEGABYTE - 1, MEGABYTE + 1})
    void aBodyOfAnotherLengthThanPromisedIsCut(int bytes) {
        int port = serve((long) MEGABYTE, Duration.ofSeconds(30), out -> out.write(new byte[bytes]));

        assertThatThrownBy(() -> get(port, HttpClient.Version.HTTP_1_1)).isInstanceOf(IOException.class);
        assertThat(outcome.join()).contains("changed while it was read");
    }

    @Test
    void aStalledClientHoldsTheWriterBackAndIsCutOff() throws IOException {
        AtomicLong megabytes = new AtomicLong();
        int port = serve(null, Duration.ofMillis(500), out -> {
            while (megabytes.incrementAndGet() < 200) {
                out.write(new byte[MEGABYTE]);
            }
        });

        try (Socket client = ask(port, "HTTP/1.1")) {
            assertThat(outcome.join()).contains("taken nothing for 500ms");
            assertThat(megabytes).hasValueLessThan(32);
            assertThatThrownBy(() -> client.getInputStream().readAllBytes()).isInstanceOf(IOException.class);
        }
    }

    private static void failAtTheEnd(OutputStream out) throws IOException {
        out.write(new byte[MEGABYTE]);
        out.flush();
        throw new IOException("wrong checksum");
    }

    private int serve(@Nullable Long length, Duration stallLimit, StreamingOutput content) {
        return vertx.createHttpServer()
                .requestHandler(request -> new Thread(() -> {
                            ReplyStream reply = new ReplyStream(request, length, stallLimit);
                            try {
                                content.write(reply);
                                reply.finish();
                            } catch (IOException | Failure e) {
                                reply.cut();
                                outcome.complete(e.getMessage());
                            }
                        })
                        .start())
                .listen(0, "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join()
                .actualPort();
    }

    private static byte[] get(int port, HttpClient.Version version) throws IOException, InterruptedException {
        return HttpClient.newBuilder()
                .version(version)
                .build()
                .send(
                        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port))
                                .build(),
                        HttpResponse.BodyHandlers.ofByteArray())
                .body();
    }

    private static Socket ask(int port, String protocol) throws IOException {
        Socket client = new Socket(InetAddress.getLoopbackAddress(), port);
        client.getOutputStream()
                .write("GET / %s\r\nHost: 127.0.0.1\r\n\r\n".formatted(protocol).getBytes(US_ASCII));
        return client;
    }
}
