package dev.millrace.lookup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.millrace.api.Caller;
import dev.millrace.api.Role;
import dev.millrace.model.failure.CommonError;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RemoteCallersTest {
    private final AtomicInteger status = new AtomicInteger(200);
    private Instant now = Instant.EPOCH;
    private HttpServer api;
    private RemoteCallers callers;

    @BeforeEach
    void startApi() throws IOException {
        api = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        api.createContext("/api/v1/whoami", exchange -> {
            boolean known = "Bearer good".equals(exchange.getRequestHeaders().getFirst("Authorization"));
            exchange.sendResponseHeaders(known ? status.get() : 401, 0);
            exchange.getResponseBody().write("{\"name\": \"crm\", \"role\": \"operator\"}".getBytes(UTF_8));
            exchange.close();
        });
        api.start();
        InstantSource time = () -> now;
        callers = new RemoteCallers(
                URI.create("http://127.0.0.1:" + api.getAddress().getPort()), time.withZone(ZoneOffset.UTC));
    }

    @AfterEach
    void stopApi() {
        api.stop(0);
    }

    @Test
    void aRevokedTokenStopsWorkingWithinSeconds() {
        assertThat(callers.withToken("good")).contains(new Caller("crm", Role.OPERATOR));
        assertThat(callers.withToken("other")).isEmpty();

        status.set(401);
        now = now.plusSeconds(3);
        assertThat(callers.withToken("good")).isEmpty();
    }

    @Test
    void aKnownTokenOutlastsOnlyAShortOutage() {
        callers.withToken("good");
        status.set(503);

        now = now.plus(Duration.ofMinutes(4));
        assertThat(callers.withToken("good")).isPresent();
        now = now.plus(Duration.ofMinutes(2));
        assertThatThrownBy(() -> callers.withToken("good"))
                .hasFieldOrPropertyWithValue("code", CommonError.UNAVAILABLE);
    }
}
