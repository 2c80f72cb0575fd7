package dev.millrace.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SingleSignOnTest extends SystemTest {
    private final IdentityProvider provider = new IdentityProvider();
    private final ConsoleClient console = new ConsoleClient(stack);

    SingleSignOnTest() throws IOException {
        provider.vouchFor("ada@example.org", List.of("millrace-operator"));
    }

    @AfterEach
    void stopProvider() {
        provider.close();
    }

    static Stream<Arguments> groups() {
        return Stream.of(
                Arguments.of(List.of("staff", "millrace-viewer", "/millrace-admin"), "admin"),
                Arguments.of("millrace-editor", "editor"),
                Arguments.of("/millrace-viewer", "viewer"));
    }

    @ParameterizedTest
    @MethodSource("groups")
    void theConsoleAndTheApiTakeEachSpellingOfAGroup(Object groups, String role) throws Exception {
        provider.vouchFor("ada@example.org", groups);

        HttpResponse<String> page = console.get("/sign-in/sso?next=/jobs");

        assertThat(page.uri()).hasPath("/jobs");
        assertThat(page.body()).contains("ada@example.org").containsIgnoringCase(">" + role + "<");
        assertThat(console.cookies()).containsExactlyInAnyOrder("millrace-session", "millrace-sign-on");
        assertThat(whoami(provider.token()).body())
                .isEqualTo("{\"name\":\"ada@example.org\",\"role\":\"%s\"}".formatted(role));
    }

    static Stream<Object> otherGroups() {
        return Stream.of(List.of("/sales/millrace-admin"), "former millrace-admin", List.of());
    }

    @ParameterizedTest
    @MethodSource("otherGroups")
    void aGroupThatOnlyEndsLikeARoleGivesNone(Object groups) throws Exception {
        provider.vouchFor("bob@example.org", groups);

        assertThat(console.get("/sign-in/sso").body()).contains("has no Millrace role");
        assertThat(whoami(provider.token()).statusCode()).isEqualTo(403);
        assertThat(lookUpWith(provider.token()).body()).contains("has no Millrace role");
    }

    static Stream<Arguments> wrongClaims() {
        return Stream.of(
                Arguments.of("aud", "another-application"),
                Arguments.of("iss", IdentityProvider.ISSUER + "/other"),
                Arguments.of("exp", Instant.now().minusSeconds(120).getEpochSecond()));
    }

    @ParameterizedTest
    @MethodSource("wrongClaims")
    void aTokenForAnotherPlaceOrTimeIsRefused(String claim, Object value) throws Exception {
        provider.claim(claim, value);

        assertThat(console.get("/sign-in/sso").body()).contains("Single sign-on failed");
        assertThat(console.cookies()).doesNotContain("millrace-session");
        assertThat(whoami(provider.token()).statusCode()).isEqualTo(401);
        assertThat(lookUpWith(provider.token()).statusCode()).isEqualTo(401);
    }

    @Test
    void theApiRefusesATokenThatTheProviderDidNotSign() throws Exception {
        provider.signWithAnotherKey();

        assertThat(whoami(provider.token()).statusCode()).isEqualTo(401);
        assertThat(whoami("not.a.token").statusCode()).isEqualTo(401);
    }

    @Test
    void theConsoleAsksForTheScopesThatAreSetAndUsesPkce() throws Exception {
        console.get("/sign-in/sso");

        assertThat(provider.asked())
                .containsEntry("scope", "openid email groups")
                .containsEntry("code_challenge_method", "S256");
    }

    @Test
    void theClientsSecretIsEncodedAsOAuthDemands() throws Exception {
        console.get("/sign-in/sso");

        assertThat(provider.clientLogin())
                .isEqualTo("Basic " + Base64.getEncoder().encodeToString("millrace:a%2Bb%2Fc%3D".getBytes(UTF_8)));
    }

    @Test
    void aReturnThatThisBrowserDidNotBeginIsRefused() throws Exception {
        assertThat(console.get("/sign-in/sso/return?code=granted&state=other").body())
                .contains("began in another browser");
    }

    @Test
    void aProvidersTokenOpensLookupsButMakesNoSignInLink() throws Exception {
        api.put(Route.to("lookup-tables", name + "__t"), Body.text("text/csv", "id,city\n1,Oslo\n"));

        assertThat(lookUpWith(provider.token()).body()).contains("Oslo");
        assertThat(send(
                                to(stack.endpoints().api(), "sign-in-links").POST(HttpRequest.BodyPublishers.noBody()),
                                provider.token())
                        .statusCode())
                .isEqualTo(403);
    }

    private HttpResponse<String> whoami(String token) throws IOException, InterruptedException {
        return send(to(stack.endpoints().api(), "whoami"), token);
    }

    /** Asks lookup-service itself. */
    private HttpResponse<String> lookUpWith(String token) throws IOException, InterruptedException {
        return send(
                to(stack.endpoints().services().get("lookup-service"), "lookup-tables/" + name + "__t/lookup")
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(
                                "{\"select\": \"city\", \"by\": [\"id\"], \"keys\": [[\"1\"]]}")),
                token);
    }

    private static HttpRequest.Builder to(@Nullable String service, String path) {
        return HttpRequest.newBuilder(URI.create(service + "/api/v1/" + path)).version(HttpClient.Version.HTTP_1_1);
    }

    private static HttpResponse<String> send(HttpRequest.Builder request, String token)
            throws IOException, InterruptedException {
        return HttpClient.newHttpClient()
                .send(request.header("Authorization", "Bearer " + token).build(), HttpResponse.BodyHandlers.ofString());
    }
}
