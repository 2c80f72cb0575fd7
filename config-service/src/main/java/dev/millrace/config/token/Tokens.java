package dev.millrace.config.token;

import dev.millrace.api.Caller;
import dev.millrace.api.Role;
import dev.millrace.config.Control;
import dev.millrace.config.Suggestions;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import io.quarkus.runtime.util.HashUtil;
import jakarta.inject.Singleton;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** The installation's own admin token, and those made since. */
@Singleton
public final class Tokens {
    private static final Caller ADMIN = new Caller("admin", Role.ADMIN);
    private static final int MIN_ADMIN_TOKEN_CHARS = 20;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final String adminHash;
    private final Clock clock;

    /** {@code token} is there only in the reply that creates it. */
    public record Issued(
            String name,
            Role role,
            Instant createdAt,
            String createdBy,
            @Nullable String token) {}

    Tokens(@ConfigProperty(name = "millrace.admin-token") String adminToken, Clock clock) {
        if (adminToken.length() < MIN_ADMIN_TOKEN_CHARS) {
            throw new IllegalStateException("MILLRACE_ADMIN_TOKEN is too short; make one with: openssl rand -hex 32");
        }
        adminHash = hash(adminToken.strip());
        this.clock = clock;
    }

    public Optional<Caller> withToken(String token) {
        return withHash(hash(token));
    }

    public Optional<Caller> withHash(String hash) {
        return hash.equals(adminHash)
                ? Optional.of(ADMIN)
                : Control.call(() -> Token.<Token>find("sha256", hash)
                        .firstResultOptional()
                        .map(found -> new Caller(found.name, found.role)));
    }

    public Issued create(String name, Role role, Caller creator) {
        String secret = "mr_" + randomSecret();
        Token token = new Token();
        token.name = name;
        token.role = role;
        token.sha256 = hash(secret);
        token.createdAt = clock.instant();
        token.createdBy = creator.name();
        Control.run(() -> {
            Control.lock(Control.Lock.DEFINITIONS);
            if (name.equals(ADMIN.name()) || Token.count("name", name) > 0) {
                throw new Failure(
                        CommonError.CONFLICT,
                        "A token '%s' exists; delete it first, or choose another name".formatted(name));
            }
            token.persist();
        });
        return issued(token, secret);
    }

    public List<Issued> list() {
        return Control.call(() -> Token.<Token>list("ORDER BY name")).stream()
                .map(token -> issued(token, null))
                .toList();
    }

    public void delete(String name) {
        if (!Control.call(() -> Token.deleteById(name))) {
            throw Suggestions.notFound(
                    "token", name, list().stream().map(Issued::name).toList());
        }
    }

    private static Issued issued(Token token, @Nullable String secret) {
        return new Issued(token.name, token.role, token.createdAt, token.createdBy, secret);
    }

    public static String randomSecret() {
        byte[] random = new byte[32];
        RANDOM.nextBytes(random);
        return HexFormat.of().formatHex(random);
    }

    public static String hash(String token) {
        return HashUtil.sha256(token);
    }
}
