package dev.millrace.config.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.millrace.model.failure.CommonError;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class LookupRelayTest {
    @Test
    void aLookupThatIsCutOffIsSentOnceMore() throws IOException {
        AtomicInteger calls = new AtomicInteger();
        HttpServer replica = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        replica.createContext("/", call -> {
            byte[] body = call.getRequestBody().readAllBytes();
            if (calls.incrementAndGet() == 2) {
                call.sendResponseHeaders(200, body.length);
                call.getResponseBody().write(body);
            }
            call.close();
        });
        replica.start();
        try {
            LookupRelay relay = new LookupRelay(
                    URI.create("http://127.0.0.1:" + replica.getAddress().getPort()));

            Response reply = relay.forward("codes__t", "Bearer t", "echo");
            assertThat((byte[]) reply.getEntity()).asString(UTF_8).isEqualTo("echo");

            assertThatThrownBy(() -> relay.forward("codes__t", "Bearer t", "echo"))
                    .hasFieldOrPropertyWithValue("code", CommonError.UNAVAILABLE);
            assertThat(calls).hasValue(4);
        } finally {
            replica.stop(0);
        }
    }
}
