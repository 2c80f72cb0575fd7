package dev.millrace.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.millrace.cli.stack.Ports;
import dev.millrace.model.json.Json;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An OpenID Connect provider on loopback that signs in whoever the test names, with no questions. */
final class IdentityProvider implements AutoCloseable {
    /** With {@code -Dmillrace.stack}, {@code -Dmillrace.issuer-port} names the port that the running stack trusts. */
    static final int PORT = Integer.getInteger("millrace.issuer-port", Ports.free());

    /** The stacks that the tests start trust this issuer. */
    static final String ISSUER = "http://127.0.0.1:" + PORT;

    /** The same in every test, since a stack remembers the provider's keys. */
    private static final KeyPair KEYS = newKeys();

    private final HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", PORT), 0);
    private final Map<String, Object> claims = new ConcurrentHashMap<>(Map.of("iss", ISSUER, "aud", "millrace"));
    private volatile KeyPair signing = KEYS;
    private volatile Map<String, String> asked = Map.of();
    private volatile @Nullable String clientLogin;

    IdentityProvider() throws IOException {
        RSAPublicKey key = (RSAPublicKey) signing.getPublic();
        server.createContext(
                "/.well-known/openid-configuration",
                call -> reply(
                        call,
                        Map.of(
                                "issuer",
                                ISSUER,
                                "authorization_endpoint",
                                ISSUER + "/authorize",
                                "token_endpoint",
                                ISSUER + "/token",
                                "jwks_uri",
                                ISSUER + "/keys",
                                "subject_types_supported",
                                List.of("public"),
                                "id_token_signing_alg_values_supported",
                                List.of("RS256"))));
        server.createContext(
                "/keys",
                call -> reply(
                        call,
                        Map.of(
                                "keys",
                                List.of(Map.of(
                                        "kty",
                                        "RSA",
                                        "n",
                                        encode(key.getModulus().toByteArray()),
                                        "e",
                                        encode(key.getPublicExponent().toByteArray()))))));
        server.createContext("/authorize", this::authorize);
        server.createContext("/token", this::grant);
        server.start();
    }

    /** @param groups a list, or one group as a string */
    void vouchFor(String email, Object groups) {
        long now = Instant.now().getEpochSecond();
        claims.putAll(Map.of("sub", email, "email", email, "groups", groups, "iat", now, "exp", now + 600));
    }

    void claim(String name, Object value) {
        claims.put(name, value);
    }

    /** The parameters of the last sign-in. */
    Map<String, String> asked() {
        return asked;
    }

    /** The {@code Authorization} header of the last call for tokens. */
    @Nullable
    String clientLogin() {
        return clientLogin;
    }

    void signWithAnotherKey() {
        signing = newKeys();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void authorize(HttpExchange call) throws IOException {
        asked = Arrays.stream(call.getRequestURI().getQuery().split("&"))
                .map(pair -> pair.split("=", 2))
                .collect(toMap(pair -> pair[0], pair -> pair[1].replace('+', ' ')));
        claims.put("nonce", requireNonNull(asked.get("nonce")));
        call.getResponseHeaders()
                .set("Location", asked.get("redirect_uri") + "?code=granted&state=" + asked.get("state"));
        call.sendResponseHeaders(302, -1);
        call.close();
    }

    private void grant(HttpExchange call) throws IOException {
        clientLogin = call.getRequestHeaders().getFirst("Authorization");
        reply(call, Map.of("access_token", "unused", "token_type", "Bearer", "id_token", token()));
    }

    /** Serves as an ID token and as an access token. */
    String token() throws IOException {
        String content = encode("{\"alg\":\"RS256\"}".getBytes(UTF_8)) + "."
                + encode(Json.PUBLIC.write(claims).getBytes(UTF_8));
        try {
            Signature signature = Signature.getInstance("SHA256withRSA");
            signature.initSign(signing.getPrivate());
            signature.update(content.getBytes(UTF_8));
            return content + "." + encode(signature.sign());
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    private static void reply(HttpExchange call, Map<String, ?> json) throws IOException {
        call.getResponseHeaders().set("Content-Type", "application/json");
        call.sendResponseHeaders(200, 0);
        call.getResponseBody().write(Json.PUBLIC.write(json).getBytes(UTF_8));
        call.close();
    }

    private static KeyPair newKeys() {
        try {
            return KeyPairGenerator.getInstance("RSA").generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
