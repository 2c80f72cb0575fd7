package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.model.json.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import org.junit.jupiter.api.Test;

class IdempotencyKeyTest extends SystemTest {
    private final HttpClient http = HttpClient.newHttpClient();

    @Test
    void aKeyGivesItsJobAgainOnlyForTheSameRequest() throws IOException, InterruptedException {
        apply("""
                {kind: Query, name: ${NAME}, sql: SELECT 1 AS a, output: {file: result}}
                ---
                kind: Subscription
                name: ${NAME}
                parameters: [{name: n, type: string, value: '0'}, {name: key, type: encrypted, value: stored-key}]
                steps: [{query: ${NAME}}]
                """);
        Job first =
                Json.PUBLIC.read(post("{parameters: {n: '1', key: first-key}}").body(), Job.class);

        HttpResponse<String> again = post("{mode: delta, parameters: {key: first-key, n: '1'}}");

        assertThat(again.statusCode()).isEqualTo(202);
        assertThat(Json.PUBLIC.read(again.body(), Job.class).id()).isEqualTo(first.id());
        for (String other : List.of(
                "{parameters: {n: '2', key: first-key}}",
                "{parameters: {n: '1', key: other-key}}",
                "{parameters: {n: '1'}}",
                "{mode: full, parameters: {n: '1', key: first-key}}")) {
            HttpResponse<String> refused = post(other);
            assertThat(refused.statusCode()).as(other).isEqualTo(422);
            assertThat(refused.body()).contains("KEY_REUSED", first.id()).doesNotContain("first-key");
        }
        assertThat(api.list(Route.to("jobs").with("subscription", name), 10)).hasSize(1);
    }

    private HttpResponse<String> post(String body) throws IOException, InterruptedException {
        return http.send(
                HttpRequest.newBuilder(URI.create("%s/api/v1/subscriptions/%s/jobs".formatted(api.url(), name)))
                        .header("Authorization", "Bearer " + stack.token())
                        .header("Idempotency-Key", name)
                        .POST(HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }
}
