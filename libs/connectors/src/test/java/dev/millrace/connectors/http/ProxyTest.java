package dev.millrace.connectors.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.connection.HttpConnection;
import dev.millrace.model.secret.Secret;
import dev.millrace.store.Bucket;
import dev.millrace.store.Outbound;
import dev.millrace.store.OutboundProxy;
import dev.millrace.store.S3Login;
import dev.millrace.store.S3Store;
import dev.millrace.store.S3Writes;
import dev.millrace.testing.TestReceiver;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The proxy passes nothing on. A request in proxy form names the whole address. */
class ProxyTest {
    private static final String LOGIN =
            "Basic " + Base64.getEncoder().encodeToString("export:pässword".getBytes(UTF_8));

    @AutoClose
    private final TestReceiver proxy = new TestReceiver();

    @AutoClose
    private final TestReceiver server = new TestReceiver();

    ProxyTest() throws IOException {}

    @AfterEach
    void useNone() {
        Outbound.use(Optional.empty());
    }

    @Test
    void aRequestGoesToTheProxyWithItsLogin() {
        use(proxy.url(), "localhost");
        proxy.answer(407);

        post(server.url());

        assertThat(proxy.calls()).extracting(TestReceiver.Call::line).containsOnly("POST " + server.url() + "/rows");
        assertThat(proxy.calls().get(1).header("Proxy-Authorization")).isEqualTo(LOGIN);
        assertThat(proxy.calls().get(1).body()).isEqualTo("1");
        assertThat(server.calls()).isEmpty();
    }

    @Test
    void aRefusedLoginIsTriedOnceAndNamesTheSetting() {
        use(proxy.url(), "localhost");
        proxy.answer(407, 407);

        assertThatThrownBy(() -> post(server.url())).hasMessageContaining("MILLRACE_PROXY_USER");
    }

    @Test
    void anExceptedHostIsReachedWithoutIt() {
        use(proxy.url(), "127.0.0.1");

        post(server.url());

        assertThat(proxy.calls()).isEmpty();
        assertThat(server.calls().get(0).headers()).doesNotContainKey("Proxy-authorization");
    }

    @Test
    void bucketsAndTokenServicesGoThroughIt() {
        use(proxy.url(), "localhost");
        proxy.header("ETag", "e");
        proxy.answer(407, 200, 403);
        Secret key = new Secret("secret");

        new S3Store(new Bucket(server.url(), "us-east-1", "lake", "key", key)).write("a", out -> out.write('1'));
        S3Login role = new S3Login("key", key, null, null, "role", null, server.url() + "/sts");
        assertThatThrownBy(
                        () -> new S3Store(new Bucket(server.url(), "us-east-1", "lake", role, S3Writes.PLAIN)).list(""))
                .hasMessageContaining("token service");

        assertThat(proxy.calls())
                .extracting(TestReceiver.Call::line)
                .endsWith("PUT " + server.url() + "/lake/a", "POST " + server.url() + "/sts");
        assertThat(proxy.calls().get(1).body()).isEqualTo("1");
    }

    @Test
    void tlsAsksForATunnel() throws IOException {
        try (ServerSocket tunnels = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            use("http://127.0.0.1:" + tunnels.getLocalPort(), "localhost");
            String target = server.url().replace("http://", "");
            CompletableFuture<Void> call = CompletableFuture.runAsync(() -> post("https://" + target));
            tunnels.setSoTimeout(10_000);

            try (Socket client = tunnels.accept()) {
                List<String> head = new BufferedReader(new InputStreamReader(client.getInputStream(), ISO_8859_1))
                        .lines()
                        .takeWhile(line -> !line.isEmpty())
                        .toList();
                client.getOutputStream()
                        .write("HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n".getBytes(ISO_8859_1));

                assertThat(head)
                        .startsWith("CONNECT " + target + " HTTP/1.1")
                        .contains("Proxy-Authorization: " + LOGIN);
            }
            assertThat(call)
                    .failsWithin(Duration.ofSeconds(10))
                    .withThrowableThat()
                    .withMessageContaining("CONNECT");
        }
    }

    private static void use(String url, String except) {
        Outbound.use(Optional.of(new OutboundProxy(url, "export", new Secret("pässword"), List.of(except))));
    }

    private static void post(String url) {
        new HttpEndpoint(new HttpConnection("erp", null, null, url, Map.of()))
                .send("POST", "/rows", Map.of(), "text/csv", "1".getBytes(UTF_8));
    }
}
