package dev.millrace.config.table;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Passes lookups on to lookup-service, so that clients need only one address. */
@Singleton
final class LookupRelay {
    /** A first lookup waits for its table to be loaded. */
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(5))
            .build();
    private final URI service;

    LookupRelay(@ConfigProperty(name = "millrace.lookup.url") URI service) {
        this.service = service;
    }

    Response forward(String table, String authorization, String body) {
        HttpRequest request = HttpRequest.newBuilder(service.resolve("/api/v1/lookup-tables/" + table + "/lookup"))
                .header(HttpHeaders.AUTHORIZATION, authorization)
                .header(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON)
                .timeout(TIMEOUT)
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        try {
            HttpResponse<byte[]> reply = send(request);
            return Response.status(reply.statusCode())
                    .type(reply.headers().firstValue(HttpHeaders.CONTENT_TYPE).orElse(MediaType.APPLICATION_JSON))
                    .entity(reply.body())
                    .build();
        } catch (IOException e) {
            throw new Failure(CommonError.UNAVAILABLE, "lookup-service does not answer; try again shortly", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failure.of(e);
        }
    }

    /** A lookup changes nothing, so one that a stopping replica cut off is sent once more, and may reach another. */
    private HttpResponse<byte[]> send(HttpRequest request) throws IOException, InterruptedException {
        try {
            return http.send(request, HttpResponse.BodyHandlers.ofByteArray());
        } catch (HttpTimeoutException e) {
            throw e;
        } catch (IOException e) {
            return http.send(request, HttpResponse.BodyHandlers.ofByteArray());
        }
    }
}
