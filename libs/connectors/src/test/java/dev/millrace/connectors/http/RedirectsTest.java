package dev.millrace.connectors.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.connection.HttpConnection;
import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.testing.Requests;
import dev.millrace.testing.TestReceiver;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedirectsTest {
    @AutoClose
    private final TestReceiver api = new TestReceiver();

    @AutoClose
    private final TestReceiver storage = new TestReceiver();

    RedirectsTest() throws IOException {
        api.header("Location", storage.url() + "/file.csv?signature=s3cret");
    }

    @Test
    void aDownloadGoesToAnAllowedHostWithNoCredentials() {
        api.answer(302);

        assertThat(endpoint("127.0.0.1")
                        .get("/export", Map.of("X-Own", "secret", "Accept", "text/csv"))
                        .hasNoContent())
                .isTrue();

        TestReceiver.Call call = storage.calls().get(0);
        assertThat(call.line()).isEqualTo("GET /file.csv?signature=s3cret");
        assertThat(call.headers().keySet())
                .containsOnly("Accept", "Accept-encoding", "Connection", "Host", "User-agent");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "localhost", "'*.127.0.0.1'", "27.0.0.1"})
    void anotherHostIsRefusedWithTheWayOut(String allowed) {
        api.answer(302);

        assertThatThrownBy(() -> endpoint(allowed).get("/export", Map.of()))
                .hasMessageContaining("add 127.0.0.1 to its 'redirectHosts'")
                .hasMessageNotContaining("s3cret");
        assertThat(storage.calls()).isEmpty();
    }

    @Test
    void theOtherHostCannotLeadTheCredentialsBack() {
        api.answer(302);
        storage.answer(302);
        storage.header("Location", api.url() + "/api/admin");

        endpoint("127.0.0.1").get("/export", Map.of());

        assertThat(api.calls())
                .extracting(call -> call.headers().getFirst("X-Key"))
                .containsExactly("k-1", null);
    }

    @Test
    void aRedirectMayNameTheNextPage() {
        api.answer(302);
        api.header("Link", "<export?page=2>; rel=next");
        HttpEndpoint endpoint = endpoint("127.0.0.1");

        endpoint.getNext(endpoint.get("/export", Map.of()));

        assertThat(api.calls().get(1).line()).isEqualTo("GET /api/export?page=2");
        assertThat(api.calls().get(1).header("X-Key")).isEqualTo("k-1");
    }

    @Test
    void aFileThatTheOtherHostLacksIsNotSkippedAsMissing() {
        api.answer(302);
        storage.answer(404);

        assertThatThrownBy(() -> endpoint("127.0.0.1").get("/export", Map.of()))
                .hasFieldOrPropertyWithValue("code", HttpError.HTTP_REDIRECT)
                .hasMessageNotContaining("s3cret");
    }

    @Test
    void dataIsNeverSentElsewhere() {
        api.answer(307);

        assertThatThrownBy(this::post).hasFieldOrPropertyWithValue("code", HttpError.HTTP_REDIRECT);
        assertThat(storage.calls()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/api/receipts/7", "/api/payments/77/authorize"})
    void a303SaysThatTheDataWasTaken(String location) {
        api.answer(303);
        api.header("Location", location);

        assertThat(post()).isEqualTo(303);
        assertThat(api.calls()).hasSize(1);
        assertThat(storage.calls()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/login?next=api",
                "/api/users/sign_in",
                "/oauth2/authorize",
                "/api/enter?client_id=x",
                "/adfs/ls/?wa=wsignin1.0",
                "https://id.example.test/"
            })
    void a303ToASignInPageDoesNot(String location) {
        api.answer(303);
        api.header("Location", location);

        assertThatThrownBy(this::post).hasFieldOrPropertyWithValue("code", HttpError.HTTP_DENIED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"'*'", "'https://files.test'", "'files.test:443'", "null"})
    void onlyHostsCanBeAllowed(String allowed) {
        assertThatThrownBy(() -> endpoint(allowed)).isInstanceOf(InvalidDefinition.class);
    }

    @Test
    void a303ThatLeadsOutsideTheUrlIsNoReceiptUnlessItsHostIsAllowed() {
        api.answer(303);
        api.header("Location", "/welcome");

        assertThatThrownBy(() -> endpoint("files.test").send("POST", "/rows", Map.of(), "text/csv", new byte[1]))
                .hasFieldOrPropertyWithValue("code", HttpError.HTTP_DENIED);
        api.answer(303);
        assertThat(post()).isEqualTo(303);
    }

    private int post() {
        return endpoint("127.0.0.1").send("POST", "/rows", Map.of(), "text/csv", "1".getBytes(UTF_8));
    }

    private HttpEndpoint endpoint(String allowed) {
        return new HttpEndpoint(Requests.definition(
                "{kind: Connection, name: erp, type: http, url: '%s/api', headers: {X-Key: k-1}, redirectHosts: [%s]}"
                        .formatted(api.url(), allowed),
                HttpConnection.class));
    }
}
