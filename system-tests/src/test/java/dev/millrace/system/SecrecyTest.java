package dev.millrace.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Refusal;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.secret.Keyring;
import dev.millrace.testing.TestPostgres;
import dev.millrace.testing.TestReceiver;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/** What must stay hidden, looked for wherever it could show. */
class SecrecyTest extends SystemTest {
    @Test
    void noSecretShowsInAReplyALogOrAnEvent() throws IOException {
        String password = "password-" + UUID.randomUUID();
        String parameter = "parameter-" + UUID.randomUUID();
        String url = TestPostgres.newDatabase()
                .execute("CREATE TABLE t AS SELECT 1 AS a")
                .url();
        variables.putAll(Map.of("URL", url, "PASSWORD", password, "PARAMETER", parameter));
        JsonNode applied = apply("""
                {kind: Connection, name: ${NAME}, type: postgres, url: ${URL}, user: postgres, password: ${PASSWORD}}
                ---
                kind: Query
                name: ${NAME}
                sql: SELECT CAST(a || {{key}} AS INTEGER) AS n FROM t__csv
                parameters: [{name: key, type: encrypted, value: ${PARAMETER}}]
                output: {file: result}
                ---
                {kind: Subscription, name: ${NAME}, extract: [{table: t, connection: ${NAME}}], steps: [{query: ${NAME}}]}
                """);

        // The engine's own message would quote the value that it could not cast.
        Job job = ended(start(name), JobState.FAILED);

        assertThat(job.error().message()).contains("SQL state 22P02", "withheld");
        Topics topics = Topics.fromInside(stack);
        eventually().until(() -> topics.read(Topics.COMPLETED).stream().anyMatch(record -> name.equals(record.key())));
        Map<String, String> seen = new TreeMap<>(Map.of(
                "apply", applied.toString(),
                "connection", api.text(Route.to("connections", name)),
                "revisions", api.text(Route.to("connections", name, "revisions")),
                "export", api.text(Route.to("export").with("subscription", name)),
                "job", api.text(Route.to("jobs", job.id())),
                "job log", jobs.log(job.id()),
                "service logs", stack.logs()));
        topics.names().forEach(topic -> seen.put(topic, topics.read(topic).toString()));
        seen.values()
                .removeIf(text -> Stream.of(password, parameter, stack.token()).noneMatch(text::contains));
        assertThat(seen.keySet()).as("places that show a secret").isEmpty();
    }

    @Test
    void aRowThatAnErrorQuotesReachesNoEventAndNoWebhook() throws IOException {
        try (TestReceiver hook = new TestReceiver()) {
            variables.put("URL", hook.url());
            upload(name + ".csv", "a\nada@example.org\n");
            apply("""
                    {kind: Connection, name: ${NAME}, type: http, url: ${URL}}
                    ---
                    {kind: Query, name: ${NAME}, sql: SELECT CAST(a AS INTEGER) AS n FROM input__csv, output: {file: result}}
                    ---
                    kind: Subscription
                    name: ${NAME}
                    extract: [{file: ${NAME}.csv, connection: files, as: input}]
                    steps: [{query: ${NAME}}]
                    notify: [{webhook: {connection: ${NAME}}}]
                    """);

            Job job = ended(start(name), JobState.FAILED);

            assertThat(job.error().message()).contains("ada@example.org");
            String event = eventually()
                    .until(
                            () -> Topics.fromOutside(stack).read(Topics.COMPLETED).stream()
                                    .filter(record -> name.equals(record.key()))
                                    .findFirst(),
                            Optional::isPresent)
                    .orElseThrow()
                    .value();
            assertThat(event).contains(job.error().code()).doesNotContain("ada@");
            eventually().until(() -> !hook.calls().isEmpty());
            assertThat(hook.calls().get(0).body()).isEqualTo(event);
        }
    }

    @Test
    void whatTheConsoleShowsToLookupServiceOpensNothingButLookups() {
        api.put(Route.to("lookup-tables", name + "__t"), Body.text("text/csv", "k,v\na,1\n"));
        String pass = HexFormat.of().formatHex(Keyring.hmac(stack.token().getBytes(UTF_8), "lookups of the console"));
        Api config = new Api(stack.endpoints().api(), pass);

        JsonNode found = new Api(stack.endpoints().lookup(), pass)
                .post(
                        Route.to("lookup-tables", name + "__t", "lookup"),
                        Body.json(Map.of("select", "v", "by", List.of("k"), "keys", List.of(List.of("a")))));

        assertThat(found.at("/values/0").asText()).isEqualTo("1");
        assertThatThrownBy(() -> config.get(Route.to("jobs")))
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.status()).isEqualTo(401));
        assertThatThrownBy(() -> config.post(Route.to("sign-in-links")))
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.status()).isEqualTo(401));
    }

    @Test
    void onlyAnAdminReadsTheRowsOfAJobThatUnmasksEvenAfterItsSubscriptionStops() {
        String definitions = """
                {kind: Query, name: '${NAME}', sql: SELECT 'Mei' AS who, unmasked: %s, output: {file: people}}
                ---
                {kind: Subscription, name: '${NAME}', steps: [{query: '${NAME}'}], publish: {to: [{connection: files}]}}""";
        apply(definitions.formatted(true));
        Job clear = run(name);
        apply(definitions.formatted(false));
        Job masked = run(name);
        Api operator = new Api(stack.endpoints().api(), token("operator"));
        Route changes = Route.to("jobs", masked.id(), "datasets", "people", "changes");
        String select =
                "{sql: SELECT who FROM people__csv, inputs: [{subscription: %s, dataset: people, streams: %s}]}";

        for (Route route : List.of(
                Route.to("jobs", clear.id(), "datasets", "people"),
                Route.to("jobs", clear.id(), "files", "people.csv"),
                changes)) {
            assertThatThrownBy(() -> operator.text(route)).hasMessageContaining("needs the role admin");
        }
        assertThatThrownBy(() -> operator.post(Route.to("sql"), Body.yaml(select.formatted(name, "all"))))
                .hasMessageContaining("opted-out records in clear");
        assertThat(operator.post(Route.to("sql"), Body.yaml(select.formatted(name, "latest")))
                        .get("rows"))
                .hasSize(1);
        assertThat(operator.text(Route.to("jobs", masked.id(), "datasets", "people")))
                .isEqualTo("who\nMei\n");
        assertThat(file(clear, "people.csv")).isEqualTo("who\nMei\n");
        assertThat(api.get(changes).get("unchanged").asInt()).isEqualTo(1);
    }

    @Test
    @DisabledIfSystemProperty(
            named = "millrace.containers",
            matches = "true",
            disabledReason = "The container has no access rules")
    void aClientWithNoCredentialsSeesOnlyCompletionEventsAndCannotWrite() {
        Topics outside = Topics.fromOutside(stack);

        assertThat(outside.names()).containsExactly(Topics.COMPLETED);
        for (String topic : List.of(Topics.EVENTS, Topics.SET_ASIDE)) {
            assertThatThrownBy(() -> outside.read(topic)).hasMessageContaining("authoriz");
        }
        assertThatThrownBy(() -> outside.send(Topics.COMPLETED, name, "{}")).hasMessageContaining("authoriz");
    }
}
