package dev.millrace.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.json.Json;
import dev.millrace.testing.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** The completion event, as another system meets it. Last, so that it sees the events of all other tests. */
@Order(Integer.MAX_VALUE)
class EventConsumerTest extends SystemTest {
    private Job succeeded;
    private Job failed;

    @BeforeEach
    void endTwoJobs() {
        upload(name + ".csv", "a\n1\n");
        apply("""
                {kind: Query, name: ${NAME}, sql: SELECT 1 / CAST(a AS integer) AS a FROM input__csv, output: {file: result, lookupTable: ${NAME}}}
                ---
                kind: Subscription
                name: ${NAME}
                extract: [{file: ${NAME}.csv, connection: files, as: input}]
                steps: [{query: ${NAME}}]
                publish: {to: [{connection: files}]}
                """);
        succeeded = run(name);
        upload(name + ".csv", "a\n0\n");
        failed = ended(start(name), JobState.FAILED);
    }

    @Test
    void theExampleConsumerPrintsEachEnding() throws IOException {
        Path out = Processes.temporaryFolder().resolve("out");
        Process consumer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        Processes.projectRoot().resolve("cli/target/lib/*").toString(),
                        example("event-consumer/CompletedJobs.java").toString(),
                        stack.endpoints().kafka(),
                        name)
                .redirectErrorStream(true)
                .redirectOutput(out.toFile())
                .start();
        try {
            eventually()
                    .until(() -> !consumer.isAlive() || Files.readString(out).contains(failed.id()));
            eventually()
                    .atMost(Duration.ofSeconds(2))
                    .untilAsserted(() -> assertThat(Files.readAllLines(out))
                            .containsSubsequence(
                                    "%s %s SUCCEEDED".formatted(succeeded.id(), name),
                                    "  %s, rows: 1"
                                            .formatted(succeeded
                                                    .files()
                                                    .get(0)
                                                    .locations()
                                                    .get(0)),
                                    "%s %s FAILED".formatted(failed.id(), name)));
        } finally {
            consumer.destroyForcibly();
        }
    }

    @Test
    void theAsyncApiDocumentDescribesEveryEvent() throws IOException {
        JsonNode document = new YAMLMapper()
                .readTree(Processes.projectRoot().resolve("docs/asyncapi.yaml").toFile());
        JsonNode message = document.at("/components/messages/jobCompleted");
        // A field that the document lacks must fail here, though consumers are told to expect new ones.
        message.findParents("properties").forEach(schema -> ((ObjectNode) schema).put("additionalProperties", false));
        var schemas = JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7);
        var headerSchema = schemas.getSchema(message.get("headers"));
        var payloadSchema = schemas.getSchema(message.get("payload"));

        List<ConsumerRecord<String, String>> events = eventually()
                .until(
                        () -> Topics.fromOutside(stack)
                                .read(document.at("/channels/completed/address").asText()),
                        all -> all.stream().anyMatch(event -> event.value().contains(failed.id())));

        for (ConsumerRecord<String, String> event : events) {
            Map<String, String> headers = new HashMap<>();
            event.headers().forEach(header -> headers.put(header.key(), new String(header.value(), UTF_8)));
            assertThat(headerSchema.validate(Json.PUBLIC.tree(headers))).isEmpty();
            assertThat(payloadSchema.validate(Json.PUBLIC.read(event.value(), JsonNode.class)))
                    .as(event.value())
                    .isEmpty();
        }
    }
}
