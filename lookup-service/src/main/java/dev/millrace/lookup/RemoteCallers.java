package dev.millrace.lookup;

import dev.millrace.api.Caller;
import dev.millrace.api.Callers;
import dev.millrace.api.Problems;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.json.Json;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Asks config-service whose a token is. While that is down, tokens that it accepted a short while ago go on working. */
@Singleton
final class RemoteCallers implements Callers {
    private static final Duration RECHECK = Duration.ofSeconds(2);
    private static final Duration OUTAGE_LIMIT = Duration.ofMinutes(5);
    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final Pattern TOKEN = Pattern.compile("[!-~]+");

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Map<String, Accepted> accepted = new ConcurrentHashMap<>();
    private final URI whoami;
    private final Clock clock;

    private record Accepted(Caller caller, Instant confirmedAt, Instant askedAt) {
        boolean isStale(Instant now) {
            return now.isAfter(confirmedAt.plus(OUTAGE_LIMIT));
        }
    }

    RemoteCallers(@ConfigProperty(name = "millrace.api.url") URI api, Clock clock) {
        whoami = api.resolve("/api/v1/whoami");
        this.clock = clock;
    }

    @Override
    public Optional<Caller> withToken(String token) {
        Instant now = clock.instant();
        Accepted last = accepted.get(token);
        if (last != null && now.isBefore(last.askedAt().plus(RECHECK))) {
            return Optional.of(last.caller());
        }
        try {
            Optional<Caller> caller = TOKEN.matcher(token).matches() ? ask(token) : Optional.empty();
            caller.ifPresentOrElse(known -> remember(token, known, now), () -> accepted.remove(token));
            return caller;
        } catch (IOException e) {
            if (last == null || last.isStale(now)) {
                throw new Failure(
                        CommonError.UNAVAILABLE,
                        "The token can't be checked, because config-service or the identity provider does not answer; try again shortly",
                        e);
            }
            accepted.replace(token, last, new Accepted(last.caller(), last.confirmedAt(), clock.instant()));
            return Optional.of(last.caller());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failure.of(e);
        }
    }

    /** An identity provider's tokens are short-lived, so new ones keep coming. */
    private void remember(String token, Caller caller, Instant now) {
        if (accepted.put(token, new Accepted(caller, now, now)) == null) {
            accepted.values().removeIf(old -> old.isStale(now));
        }
    }

    private Optional<Caller> ask(String token) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(whoami)
                .header("Authorization", "Bearer " + token)
                .timeout(TIMEOUT)
                .build();
        HttpResponse<String> reply = http.send(request, HttpResponse.BodyHandlers.ofString());
        return switch (reply.statusCode()) {
            case 200 -> Optional.of(Json.PUBLIC.read(reply.body(), Caller.class));
            case 401 -> Optional.empty();
            case 403 ->
                throw new Failure(
                        CommonError.FORBIDDEN,
                        Json.PUBLIC.read(reply.body(), Problems.Body.class).detail());
            default -> throw new IOException("Status " + reply.statusCode());
        };
    }
}
