package dev.millrace.config.console.session;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.Caller;
import dev.millrace.api.Role;
import dev.millrace.config.Control;
import dev.millrace.config.token.Tokens;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who is signed in. Sessions are in the control database, so every replica knows them. */
@Singleton
public final class Sessions {
    static final Duration LIFE = Duration.ofHours(12);
    private static final Duration LINK_LIFE = Duration.ofHours(1);

    private final Tokens tokens;
    private final Clock clock;

    record Holder(String name, String role, @Nullable String tokenHash) {}

    Sessions(Tokens tokens, Clock clock) {
        this.tokens = tokens;
        this.clock = clock;
    }

    /** A session that a token opened lasts no longer than the token. */
    public Optional<Caller> caller(String secret) {
        return holder(
                        "SELECT name, role, token_sha256 FROM console_session WHERE sha256 = ?1 AND expires_at > ?2 AND NOT is_link",
                        secret)
                .flatMap(holder -> holder.tokenHash() == null
                        ? Optional.of(new Caller(holder.name(), Role.valueOf(holder.role())))
                        : tokens.withHash(holder.tokenHash()));
    }

    /** The secret of a new session, if the token is known. */
    Optional<String> openWithToken(String token) {
        return holderOf(token).map(holder -> store(holder, false));
    }

    /** For someone whom the identity provider vouches for. */
    String openFor(Caller caller) {
        return store(new Holder(caller.name(), caller.role().name(), null), false);
    }

    /** Uses up the link. */
    Optional<String> openWithLink(String code) {
        return holder(
                        "DELETE FROM console_session WHERE sha256 = ?1 AND expires_at > ?2 AND is_link RETURNING name, role, token_sha256",
                        code)
                .map(holder -> store(holder, false));
    }

    /** The code of a link that signs in once as this token. */
    public Optional<String> newLink(String token) {
        return holderOf(token).map(holder -> store(holder, true));
    }

    void close(String secret) {
        Control.run(() -> Control.sql("DELETE FROM console_session WHERE sha256 = ?1", Tokens.hash(secret))
                .executeUpdate());
    }

    private Optional<Holder> holderOf(String token) {
        return tokens.withToken(token)
                .map(caller -> new Holder(caller.name(), caller.role().name(), Tokens.hash(token)));
    }

    private Optional<Holder> holder(String sql, String secret) {
        return Control.call(() -> Control.select(Holder.class, sql, Tokens.hash(secret), clock.instant())).stream()
                .findFirst();
    }

    private String store(Holder holder, boolean link) {
        String secret = Tokens.randomSecret();
        Control.run(() -> {
            Control.sql("DELETE FROM console_session WHERE expires_at < ?1", clock.instant())
                    .executeUpdate();
            Control.sql(
                            "INSERT INTO console_session VALUES (?1, ?2, ?3, ?4, nullif(?5, ''), ?6)",
                            Tokens.hash(secret),
                            link,
                            holder.name(),
                            holder.role(),
                            requireNonNullElse(holder.tokenHash(), ""),
                            clock.instant().plus(link ? LINK_LIFE : LIFE))
                    .executeUpdate();
        });
        return secret;
    }
}
