package dev.millrace.extract.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.sun.net.httpserver.HttpServer;
import dev.millrace.model.connection.HttpConnection;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.stage.Extraction;
import dev.millrace.testing.Requests;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpSourceTest extends FileTest {
    private final List<String> asked = new CopyOnWriteArrayList<>();
    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private void serve(String path, String type, String body, int missingBytes) {
        server.createContext(path, exchange -> {
            asked.add(exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().getFirst("X-Day"));
            exchange.getResponseHeaders().add("Content-Type", type);
            exchange.sendResponseHeaders(200, body.length() + missingBytes);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
            exchange.getResponseBody().flush();
            exchange.getResponseBody().close();
        });
    }

    private Requests fetching(String fields) {
        return job(
                "connection: web, " + fields,
                Requests.definition(
                        "{kind: Connection, name: web, type: http, url: 'http://127.0.0.1:%s'}"
                                .formatted(server.getAddress().getPort()),
                        HttpConnection.class));
    }

    @Test
    void parametersAreEscapedInThePathAndFillHeaders() {
        serve("/sample.txt", "text/plain", "a\tb\n1\t2\n", 0);

        Extraction extraction = run(fetching("http: '/sample.txt?day={{day}}', headers: {X-Day: '{{day}}'}")
                .overrides(Map.of("day", "a&b c")));

        assertThat(csv(extraction)).isEqualTo("a,b\n1,2\n");
        assertThat(asked).containsExactly("/sample.txt?day=a%26b%20c a&b c");
    }

    @Test
    void aBusyServerIsAskedAgainAfterTheWaitThatItNames() {
        server.createContext("/busy.csv", exchange -> {
            server.removeContext("/busy.csv");
            serve("/busy.csv", "text/csv", "a\n1\n", 0);
            exchange.getResponseHeaders().add("Retry-After", "1");
            exchange.sendResponseHeaders(429, -1);
            exchange.close();
        });

        assertThat(csv(run(fetching("http: /busy.csv")))).isEqualTo("a\n1\n");
        assertThat(execution.lines()).contains("Waiting 1 s, as the server asks");
    }

    @Test
    void withoutAnExtensionTheContentTypeTellsTheFormat() {
        serve("/orders", "application/json; charset=utf-8", "[{\"a\": 1}]", 0);

        assertThat(csv(run(fetching("http: /orders")))).isEqualTo("a\n1\n");
    }

    @Test
    void aGzipFileIsUnpackedOnceEvenIfTheServerCallsThatItsEncoding() {
        server.createContext("/a.csv.gz", exchange -> {
            exchange.getResponseHeaders().add("Content-Encoding", "gzip");
            exchange.sendResponseHeaders(200, 0);
            try (OutputStream out = new GZIPOutputStream(exchange.getResponseBody())) {
                out.write("a\n1\n".getBytes(UTF_8));
            }
        });

        assertThat(csv(run(fetching("http: /a.csv.gz")))).isEqualTo("a\n1\n");
    }

    @Test
    void aSignInPageIsNoData() {
        serve("/a.csv", "text/html", "<html>\n<body>\n", 0);

        assertThatThrownBy(() -> run(fetching("http: /a.csv"))).hasMessageContaining("web page");
    }

    @Test
    void aMissingFileFailsUnlessItMayBeSkipped() {
        assertThatThrownBy(() -> run(fetching("http: /a.csv"))).hasMessageContainingAll("/a.csv", "404");
        assertThat(run(fetching("http: /a.csv, ifMissing: skip")).skipped()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 1_000_000})
    void aDownloadThatBreaksOffIsAnOutage(int rows) {
        serve("/a.csv", "text/csv", "a;b\n" + "1;2\n".repeat(rows), 100);

        Failure failure = catchThrowableOfType(Failure.class, () -> run(fetching("http: /a.csv")));

        assertThat(failure.code().fault()).isEqualTo(Fault.OUTSIDE);
        assertThat(failure).hasMessageContaining("/a.csv broke off");
    }
}
