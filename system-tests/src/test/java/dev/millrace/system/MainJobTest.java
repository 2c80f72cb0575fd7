package dev.millrace.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.contentOf;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.client.Refusal;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.ExtractReport;
import dev.millrace.model.job.FileReport;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.StepReport;
import dev.millrace.model.json.Json;
import dev.millrace.testing.TestPostgres;
import dev.millrace.testing.TestS3;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;

/** Tables go through a query into published files and a lookup table. */
class MainJobTest extends SystemTest {
    private static final String PEOPLE = """
            CREATE TABLE team AS SELECT id, 'Team "' || id || '", Zürich' AS title FROM generate_series(1, 50) id;
            CREATE TABLE person AS
            SELECT id, id % 60 AS team_id, (ARRAY[NULL, '', 'NULL', E'two\\nlines'])[1 + id % 4] AS note
            FROM generate_series(1, 20000) id
            """;

    @ParameterizedTest
    @ValueSource(strings = {"postgres", "h2", "duckdb"})
    void aJoinGivesWhatTheSourceItselfGives(String engine) throws Exception {
        TestPostgres source = source(PEOPLE);
        variables.put("ENGINE", engine);
        apply("""
                kind: Query
                name: ${NAME}
                engine: ${ENGINE}
                sql: |
                  SELECT p.id, p.note, t.title FROM person__csv p LEFT JOIN team__csv t ON t.id = p.team_id
                  ORDER BY CAST(p.id AS INTEGER)
                output: {file: people}
                ---
                kind: Subscription
                name: ${NAME}
                extract: [{table: person, connection: ${NAME}}, {table: team, connection: ${NAME}}]
                steps: [{query: ${NAME}}]
                publish: {to: [{connection: files}]}
                """);

        Job job = run(name);

        StringWriter expected = new StringWriter();
        try (var connection = source.connect()) {
            connection.unwrap(PGConnection.class).getCopyAPI().copyOut("""
                    COPY (SELECT p.id, p.note, t.title FROM person p LEFT JOIN team t ON t.id = p.team_id ORDER BY p.id)
                    TO STDOUT (FORMAT csv, HEADER)
                    """, expected);
        }
        assertThat(file(job, "people.csv")).isEqualTo(expected.toString());
        assertThat(job.files())
                .extracting(FileReport::name)
                .contains("people.csv")
                .doesNotContain("person.csv", "team.csv");
        assertThat(job.extracts())
                .extracting(ExtractReport::dataset, ExtractReport::rows)
                .containsExactly(tuple("person", 20_000L), tuple("team", 50L));
        assertThat(job.steps()).extracting(StepReport::rows).containsExactly(20_000L);
    }

    @Test
    void aLookupAnswersFromTheTableOfTheJobThatJustSucceeded() {
        defineOverAFile("SELECT * FROM input__csv", "{lookupTable: ${NAME}}", "null");
        for (String value : List.of("old", "new")) {
            upload(name + ".csv", "k,v\na," + value + "\n");
            run(name);
            assertThat(lookUp(name + "__t", "v", "k", "a")).isEqualTo(value);
        }
        assertThat(lookUp(name + "__t", "v", "k", "b")).isNull();
    }

    @Test
    void aFolderAndABucketGetTheFileAndATrueManifest(@TempDir Path folder) throws Exception {
        variables.putAll(Map.of(
                "FOLDER",
                folder.toString(),
                "S3",
                TestS3.endpoint(),
                "BUCKET",
                TestS3.newBucket(),
                "ACCESS_KEY",
                TestS3.ACCESS_KEY,
                "SECRET_KEY",
                TestS3.SECRET_KEY));
        upload(name + ".csv", "a\n1\n2\n");
        apply("""
                {kind: Connection, name: ${NAME}_folder, type: folder, path: ${FOLDER}}
                ---
                {kind: Connection, name: ${NAME}_s3, type: s3, endpoint: ${S3}, region: us-east-1, bucket: ${BUCKET},
                 accessKey: ${ACCESS_KEY}, secretKey: ${SECRET_KEY}}
                ---
                kind: Subscription
                name: ${NAME}
                extract: [{file: ${NAME}.csv, connection: files, as: input}]
                publish: {to: [{connection: ${NAME}_folder, path: in}, {connection: ${NAME}_s3, path: in}]}
                ---
                kind: Subscription
                name: ${NAME}_back
                extract: [{file: in/input.csv, connection: ${NAME}_s3, as: input}]
                publish: {to: [{connection: files}]}
                """);

        run(name);

        assertThat(folder.resolve("in").toFile().list()).containsExactlyInAnyOrder("input.csv", "manifest.json");
        assertThat(folder.resolve("in/input.csv")).hasContent("a\n1\n2\n");
        JsonNode entry = Json.PUBLIC
                .mapper()
                .readTree(folder.resolve("in/manifest.json").toFile())
                .at("/files/0");
        assertThat(folder.resolve("in/input.csv"))
                .hasDigest("SHA-256", entry.path("sha256").asText())
                .hasSize(entry.path("bytes").asLong());
        assertThat(entry.path("rows").asLong()).isEqualTo(2);
        assertThat(file(run(name + "_back"), "input.csv")).isEqualTo("a\n1\n2\n");
    }

    @Test
    void aBadValueFailsTheJobWithTheEnginesReasonAndPublishesNothing() {
        defineOverAFile(
                "SELECT CAST(a AS INTEGER) AS n FROM input__csv",
                "{file: result}",
                "{to: [{connection: files, path: ${NAME}}]}");
        upload(name + ".csv", "a\n1\nseven\n");

        Job job = ended(start(name), JobState.FAILED);

        assertThat(job.error().stage()).isEqualTo(Stage.TRANSFORM);
        assertThat(job.error().message()).contains("invalid input syntax for type integer");
        assertThat(job.files()).isEmpty();
        assertThatExceptionOfType(Refusal.class)
                .isThrownBy(() -> api.text(Route.file(name + "/result.csv")))
                .extracting(Refusal::status)
                .isEqualTo(404);
    }

    @Test
    void anotherSystemHearsOfTheEndWithNoCredentials() {
        defineOverAFile("SELECT a FROM input__csv", "{file: result}", "{to: [{connection: files}]}");
        upload(name + ".csv", "a\n1\n");

        Job job = run(name);

        ConsumerRecord<String, String> event = eventually()
                .until(
                        () -> Topics.fromOutside(stack).read(Topics.COMPLETED).stream()
                                .filter(record -> name.equals(record.key()))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
        assertThat(Topics.header(event, "ce_type")).isEqualTo("dev.millrace.job.completed.v1");
        assertThat(Topics.header(event, "ce_id")).isNotBlank();
        assertThat(Json.PUBLIC.read(event.value(), Job.class))
                .usingRecursiveComparison()
                .comparingOnlyFields("id", "state", "files", "steps")
                .isEqualTo(job);
    }

    /** No service may log an error while one of these jobs runs. */
    @Override
    Job run(String subscription) {
        List<String> earlier = loggedErrors();
        Job job = super.run(subscription);
        assertThat(loggedErrors()).as("errors in the services' logs").isSubsetOf(earlier);
        return job;
    }

    private List<String> loggedErrors() {
        return stack.endpoints().services().keySet().stream()
                .flatMap(service ->
                        contentOf(stack.data().log(service).toFile(), UTF_8).lines())
                .filter(line -> line.contains(" ERROR [") || line.contains("\"level\":\"ERROR\""))
                .toList();
    }

    private void defineOverAFile(String sql, String output, String publish) {
        apply("""
                {kind: Query, name: ${NAME}, sql: '%s', output: %s}
                ---
                kind: Subscription
                name: ${NAME}
                extract: [{file: ${NAME}.csv, connection: files, as: input}]
                steps: [{query: ${NAME}}]
                publish: %s
                """.formatted(sql, output, publish));
    }
}
