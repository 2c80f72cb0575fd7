package dev.millrace.config.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.connectors.HttpEndpoint;
import dev.millrace.model.secret.Keyring;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Calls a webhook with a CloudEvent in binary mode, signed as Standard Webhooks prescribes. A connection's signing
 * secret comes from the installation's key, so there is none to invent, and one receiver's is of no use against another.
 */
@Singleton
final class Webhooks {
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    private final Keyring keys;
    private final Clock clock;

    Webhooks(Keyring keys, Clock clock) {
        this.keys = keys;
        this.clock = clock;
    }

    String secretOf(String connection) {
        return "whsec_" + Base64.getEncoder().encodeToString(secrets(connection).get(0));
    }

    /** There is a signature for each of the installation's keys, so that receivers have time to follow a rotation. */
    void send(Notice.Webhook webhook) {
        String id = requireNonNull(webhook.attributes().get("id"));
        String timestamp = Long.toString(clock.instant().getEpochSecond());
        String signed = id + "." + timestamp + "." + webhook.body();
        Map<String, String> headers = new HashMap<>();
        webhook.attributes().forEach((name, value) -> headers.put("ce-" + name, value));
        headers.put("webhook-id", id);
        headers.put("webhook-timestamp", timestamp);
        headers.put(
                "webhook-signature",
                secrets(webhook.connection().name()).stream()
                        .map(secret -> "v1," + Base64.getEncoder().encodeToString(Keyring.hmac(secret, signed)))
                        .collect(joining(" ")));
        try (HttpEndpoint endpoint = new HttpEndpoint(webhook.connection(), PATIENCE)) {
            endpoint.send(
                    "POST",
                    webhook.path().reveal(),
                    headers,
                    "application/json",
                    webhook.body().getBytes(UTF_8));
        }
    }

    private List<byte[]> secrets(String connection) {
        return keys.derive("webhook " + connection);
    }
}
