package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.testing.TestReceiver;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PackagesTest extends SystemTest {
    private static final String QUERY = "{kind: Query, name: '${NAME}', sql: 'SELECT %s AS n', output: {file: result}}";

    @Test
    void aPackageRebuildsASubscriptionOnceItsSecretIsGivenAgain() throws IOException {
        try (TestReceiver erp = new TestReceiver()) {
            variables.put("URL", erp.url());
            apply(QUERY.formatted(1) + """

                    ---
                    {kind: Connection, name: '${NAME}', type: http, url: '${URL}', headers: {X-Key: first-key}}
                    ---
                    kind: Subscription
                    name: ${NAME}
                    steps: [{query: '${NAME}'}]
                    publish: {format: {quoteAll: true, lineEnding: crlf}, to: [{connection: '${NAME}', method: PUT}]}
                    """);

            String exported = api.text(Route.to("export").with("subscription", name));
            assertThat(exported).doesNotContain("first-key");
            String copy = exported.replace(name, name + "_copy");
            JsonNode dryRun = api.post(Route.to("apply").with("dryRun", true), Body.yaml(copy));
            assertThat(dryRun.path("changes").findValuesAsText("action"))
                    .containsExactly("created", "created", "created");
            assertThat(dryRun.path("warnings").findValuesAsText("path")).containsExactly("headers.X-Key");

            assertThat(apply(copy.replace("X-Key: null", "X-Key: second-key")).findValuesAsText("action"))
                    .containsOnly("created");
            run(name + "_copy");

            assertThat(erp.calls())
                    .extracting(TestReceiver.Call::line, call -> call.header("X-Key"), TestReceiver.Call::body)
                    .containsExactly(tuple("PUT /", "second-key", "\"n\"\r\n\"1\"\r\n"));
        }
    }

    @Test
    void aRestoredRevisionIsTheNewestAndIsWhatRuns() {
        apply(QUERY.formatted(1));
        apply(QUERY.formatted(2));
        apply(
                "{kind: Subscription, name: '${NAME}', steps: [{query: '${NAME}'}], publish: {to: [{connection: files}]}}");

        api.post(Route.to("queries", name, "revisions", "1", "restore"), Body.json(Map.of()));

        assertThat(api.get(Route.to("queries", name, "revisions")).findValuesAsText("sql"))
                .containsExactly("SELECT 1 AS n", "SELECT 2 AS n", "SELECT 1 AS n");
        assertThat(file(run(name), "result.csv")).isEqualTo("n\n1\n");
    }

    @Test
    void aMistypedDryRunSavesNothing() {
        Body query = Body.yaml(QUERY.formatted(1).replace("${NAME}", name));

        for (String slip : List.of("dry-run=true", "dryRun=1", "dryRun")) {
            assertThatThrownBy(() -> api.post(new Route("/apply?" + slip), query))
                    .hasMessageMatching("(?s).*'dry-?[rR]un'.*");
        }

        assertThatThrownBy(() -> api.get(Route.to("queries", name))).hasMessageContaining("There is no Query");
    }

    @Test
    void aMistypedExportDoesNotGiveEverything() {
        for (String slip : List.of("subscriptions=a", "subscription=")) {
            assertThatThrownBy(() -> api.text(new Route("/export?" + slip))).hasMessageContaining("query parameter");
        }
    }
}
