package dev.millrace.config.notify;

import dev.millrace.config.Control;
import dev.millrace.config.definition.DefinitionsChanged;
import dev.millrace.config.definition.Key;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.json.Json;
import dev.millrace.model.secret.SecretError;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Each connection's signing secret. It is made at its first use and stored encrypted, so it outlasts a change of keys. */
@Singleton
final class WebhookSecrets {
    private final Json sealed;

    WebhookSecrets(Json sealed) {
        this.sealed = sealed;
    }

    SigningSecret of(String connection) {
        return offer(connection, "NOTHING");
    }

    SigningSecret replace(String connection) {
        return offer(connection, "UPDATE SET secret = excluded.secret");
    }

    /** The receiver of a deleted connection knows its secret, so a new one of that name gets another. */
    void forgetFormer(@Observes DefinitionsChanged change) {
        for (Key key : change.changed()) {
            if (key.kind() == Kind.CONNECTION && change.before().find(key).isEmpty()) {
                Control.sql("DELETE FROM webhook_secret WHERE connection = ?1", key.name())
                        .executeUpdate();
            }
        }
    }

    private SigningSecret offer(String connection, String onConflict) {
        return Control.call(() -> {
            Control.sql(
                            "INSERT INTO webhook_secret (connection, secret) VALUES (?1, ?2) ON CONFLICT (connection) DO "
                                    + onConflict,
                            connection,
                            sealed.write(SigningSecret.random()))
                    .executeUpdate();
            String stored = Control.select(
                            String.class, "SELECT secret FROM webhook_secret WHERE connection = ?1", connection)
                    .get(0);
            SigningSecret secret = sealed.read(stored, SigningSecret.class);
            if (!secret.text().isReadable()) {
                throw new Failure(
                        SecretError.SECRET_UNREADABLE,
                        "No key in MILLRACE_KEYS opens the webhook secret of '%1$s'; put the key that sealed it back in the list, or make a new one with POST /api/v1/connections/%1$s/webhook-secret"
                                .formatted(connection));
            }
            return secret;
        });
    }
}
