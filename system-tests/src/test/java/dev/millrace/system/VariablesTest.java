package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.testing.TestReceiver;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A webhook's receiver sees which secret is stored. */
class VariablesTest extends SystemTest {
    private static final String CONNECTION =
            "{kind: Connection, name: %s, type: http, url: '%s', headers: {X-Key: '${KEY}'}}";

    @Test
    void anUnfilledVariableReplacesNoSecretAndASecretThatLooksLikeOneIsKept() throws IOException {
        try (TestReceiver receiver = new TestReceiver()) {
            String connection = CONNECTION.formatted(name, receiver.url());
            variables.put("KEY", "real${key}");
            apply(connection);

            assertThatThrownBy(() -> api.post(Route.to("apply"), Body.yaml(connection)))
                    .hasMessageContaining("It holds a variable");
            assertThatThrownBy(() -> api.put(Route.to("connections", name), Body.yaml(connection)))
                    .hasMessageContaining("It holds a variable");
            assertThat(keySentBy(name, receiver)).isEqualTo("real${key}");

            api.post(Route.to("connections", name, "copy"), Body.json(Map.of("name", name + "_copy")));
            assertThat(keySentBy(name + "_copy", receiver)).isEqualTo("real${key}");

            api.put(Route.to("connections", name), Body.yaml(connection.replace("${KEY}", "$${KEY}")));
            assertThat(keySentBy(name, receiver)).isEqualTo("${KEY}");

            api.post(Route.to("connections", name, "revisions", "1", "restore"));
            assertThat(keySentBy(name, receiver)).isEqualTo("real${key}");
        }
    }

    private String keySentBy(String connection, TestReceiver receiver) {
        int earlier = receiver.calls().size();
        apply("""
                {kind: Query, name: ${NAME}, sql: SELECT 1 AS a, output: {file: result}}
                ---
                {kind: Subscription, name: ${NAME}, steps: [{query: ${NAME}}], notify: [{webhook: {connection: %s}}]}
                """.formatted(connection));
        run(name);
        eventually().until(() -> receiver.calls().size() > earlier);
        return receiver.calls().get(earlier).header("X-Key");
    }
}
