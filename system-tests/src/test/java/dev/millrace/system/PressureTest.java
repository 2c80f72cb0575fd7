package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobError;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.StageState;
import dev.millrace.model.json.Json;
import dev.millrace.testing.TestPostgres;
import dev.millrace.testing.TestReceiver;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;

/** Slow sources and oversized input hold up nothing else. */
class PressureTest extends SystemTest {
    private static final String FROM_FILE =
            "{kind: Subscription, name: ${NAME}, extract: [{file: ${NAME}.csv, as: t}]}";

    @Test
    void slowSourcesLeaveRoomForOtherJobsAndForInteractiveWork() {
        TestPostgres source = source(SLOW_SOURCE);
        save(source.definition(name + "_second"));
        upload(name + ".csv", "a\n1\n");
        apply(FROM_FILE);
        List<Job> slow = new ArrayList<>();
        try {
            IntStream.range(0, 5).forEach(number -> slow.add(startReading(name, number)));
            eventually().until(() -> extracting(slow) == 3);
            run(name);

            slow.add(startReading(name + "_second", 5));
            eventually().until(() -> extracting(slow) == 4);
            assertThat(api.post(Route.to("preview").with("subscription", name), Body.yaml(""))
                            .path("steps"))
                    .hasSize(1);
            assertThat(api.post(Route.to("connections", name, "test"))
                            .path("ok")
                            .asBoolean())
                    .isTrue();
            assertThat(api.put(Route.to("lookup-tables", name + "__t"), Body.text("text/csv", "a\n1\n"))
                            .path("rows")
                            .asInt())
                    .isOne();
            assertThat(extracting(slow)).isEqualTo(4);
        } finally {
            slow.forEach(job -> api.post(Route.to("jobs", job.id(), "cancel")));
        }
    }

    @Test
    void aJobPastItsTimeoutFailsAndItsRetryGetsTheTimeAgain() {
        TestPostgres source = source(SLOW_SOURCE);
        apply(EXPORT + "timeout: 8s");

        Job job = ended(start(name), JobState.FAILED);

        assertThat(job.error())
                .extracting(JobError::stage, JobError::code)
                .containsExactly(Stage.EXTRACT, "TIME_LIMIT");
        eventually()
                .until(() -> source.column(
                                "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'")
                        .isEmpty());
        source.execute("UPDATE pause SET seconds = 1");
        api.post(Route.to("jobs", job.id(), "retry"));
        assertThat(ended(job, JobState.SUCCEEDED).files()).hasSize(1);
    }

    @Test
    void anEventOverTheTopicsLimitIsAbridgedAndKeepsItsPlace() throws IOException {
        upload(name + ".csv", "a\n1\n");
        limitEvents(100_000);
        try {
            apply("{kind: Query, name: ${NAME}, description: %s, sql: SELECT 1 AS a, output: {file: result}}"
                    .formatted("word ".repeat(40_000)));
            apply("{kind: Subscription, name: ${NAME}, steps: [{query: ${NAME}}]}");
            Job large = run(name);
            apply(FROM_FILE);
            Job small = run(name);

            List<JsonNode> events = eventually().until(this::events, all -> all.size() >= 2);

            assertThat(events)
                    .extracting(
                            event -> event.path("id").asText(),
                            event -> event.path("abridged").toString())
                    .containsExactly(tuple(large.id(), "[\"steps\"]"), tuple(small.id(), ""));
        } finally {
            limitEvents(16 << 20);
        }
    }

    @Test
    void oversizedDefinitionsAreRefusedWithTheirLimit() {
        assertThatThrownBy(() ->
                        apply("{kind: Subscription, name: ${NAME}, description: %s}".formatted("x".repeat(7_000_000))))
                .hasMessageContaining("500000 characters without a break");
        for (String engine : List.of("duckdb", "postgres", "h2")) {
            String sql = "SELECT 1 AS a WHERE 1 IN (" + "1, ".repeat(350_000) + "1)";
            Body query = Body.json(Map.of(
                    "kind", "Query", "name", name, "engine", engine, "sql", sql, "output", Map.of("file", "result")));

            assertThatThrownBy(() -> api.post(Route.to("apply"), query))
                    .hasMessageContaining("more than 500000 characters");
            assertThatThrownBy(() -> api.post(Route.to("sql"), Body.json(Map.of("engine", engine, "sql", sql))))
                    .hasMessageContaining("more than 500000 characters");
        }
    }

    @Test
    void aSlowSourcesBacklogDoesNotUseUpTheRoomOfItsDestination() throws IOException {
        source(SLOW_SOURCE);
        upload(name + ".csv", "a\n1\n");
        List<Job> slow = new ArrayList<>();
        try (TestReceiver receiver = new TestReceiver()) {
            apply("{kind: Connection, name: ${NAME}_out, type: http, url: '%s'}".formatted(receiver.url()));
            String rest = "publish: {to: [{connection: ${NAME}_out, path: /in}]}}";
            for (int number = 0; number < 8; number++) {
                apply("{kind: Subscription, name: ${NAME}_%d, extract: [{table: t, connection: ${NAME}}], %s"
                        .formatted(number, rest));
                slow.add(start(name + "_" + number));
            }
            apply("{kind: Subscription, name: ${NAME}, extract: [{file: ${NAME}.csv, as: t}], " + rest);

            run(name);

            assertThat(receiver.calls()).hasSize(1);
        } finally {
            slow.forEach(job -> api.post(Route.to("jobs", job.id(), "cancel")));
        }
    }

    private Job startReading(String connection, int number) {
        apply("{kind: Subscription, name: ${NAME}_%d, extract: [{table: t, connection: %s}]}"
                .formatted(number, connection));
        return start(name + "_" + number);
    }

    private long extracting(List<Job> among) {
        return among.stream()
                .filter(job -> stage(jobs.get(job.id()), Stage.EXTRACT).state() == StageState.RUNNING)
                .count();
    }

    private List<JsonNode> events() {
        return Topics.fromOutside(stack).read(Topics.COMPLETED).stream()
                .filter(event -> event.key().equals(name))
                .map(ConsumerRecord::value)
                .map(body -> Json.PUBLIC.read(body, JsonNode.class))
                .toList();
    }

    private void limitEvents(int bytes) throws IOException {
        AlterConfigOp limit = new AlterConfigOp(
                new ConfigEntry("max.message.bytes", Integer.toString(bytes)), AlterConfigOp.OpType.SET);
        try (Admin admin = Admin.create(Topics.fromInside(stack).settings())) {
            assertThat(admin.incrementalAlterConfigs(Map.of(
                                    new ConfigResource(ConfigResource.Type.TOPIC, Topics.COMPLETED), List.of(limit)))
                            .all())
                    .succeedsWithin(Duration.ofSeconds(30));
        }
    }
}
