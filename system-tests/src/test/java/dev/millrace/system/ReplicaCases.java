package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.StageState;
import dev.millrace.model.json.Json;
import dev.millrace.testing.TestPostgres;
import java.net.http.HttpResponse;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Replicas that share work, stop and start. It needs two of config-service, and two transform workers of two slots. */
abstract class ReplicaCases extends SystemTest {
    ReplicaCases(Stack stack) {
        super(stack);
    }

    @Test
    void sigtermHandsAStageBackAtNoAttemptsCost() throws Exception {
        TestPostgres source = source(ONE_ROW);
        apply(EXPORT);
        Job job;
        try (var blocker = lock(source)) {
            job = startBlocked(source);
            ProcessHandle worker = stack.process("extract-service");
            worker.destroy();
            eventually().until(() -> !worker.isAlive());
        }

        Job ended = ended(job, JobState.SUCCEEDED);
        assertThat(stage(ended, Stage.EXTRACT).attempts()).isEqualTo(1);
        assertThat(file(ended, "t.csv")).isEqualTo("a\n1\n");
        assertThat(stack.messagesAbout("extract-service", job))
                .hasSize(2)
                .first()
                .asString()
                .contains("stopped with");
    }

    /** Two workers have two slots each. No stage may end up behind a busy worker, or miss a slot that comes free. */
    @Test
    void aStageTakesAFreeSlotAndWaitsWhenThereIsNone() {
        apply("{kind: Query, name: ${NAME}, sql: SELECT 1 AS a FROM pg_sleep(600), output: {file: result}}");
        List<Job> sleepers = new ArrayList<>();
        try {
            for (int slot = 0; slot < 5; slot++) {
                apply("{kind: Subscription, name: ${NAME}_%d, steps: [{query: ${NAME}}]}".formatted(slot));
                sleepers.add(start(name + "_" + slot));
            }
            sleepers.subList(0, 4).forEach(this::awaitTransformStart);
            Job last = sleepers.get(4);
            assertThat(stage(jobs.get(last.id()), Stage.TRANSFORM).state()).isEqualTo(StageState.QUEUED);

            Job first = sleepers.remove(0);
            jobs.cancel(first.id());
            ended(first, JobState.CANCELLED);
            awaitTransformStart(last);
        } finally {
            sleepers.forEach(job -> ended(jobs.cancel(job.id()), JobState.CANCELLED));
        }
    }

    /** Only one replica ends the job, so the other must learn of it. */
    @Test
    void everyReplicaAnswersAWaitAndStreamsEvents() throws Exception {
        TestPostgres source = source(ONE_ROW);
        apply(EXPORT);
        List<CompletableFuture<HttpResponse<String>>> waits = new ArrayList<>();
        List<Stream<String>> streams = new ArrayList<>();
        try (var blocker = lock(source)) {
            Job job = startBlocked(source);
            for (String replica : List.of("config-service", "config-service-2")) {
                String path = "/api/v1/jobs/" + job.id();
                waits.add(stack.get(replica, path + "?wait=5m", HttpResponse.BodyHandlers.ofString()));
                streams.add(stack.get(replica, path + "/events", HttpResponse.BodyHandlers.ofLines())
                        .join()
                        .body());
            }
            assertThat(waits).noneMatch(CompletableFuture::isDone);
        }

        for (var wait : waits) {
            assertThat(stateIn(wait.get(30, TimeUnit.SECONDS).body())).isEqualTo(JobState.SUCCEEDED);
        }
        for (Stream<String> lines : streams) {
            assertThat(lines.filter(line -> line.startsWith("data:")).map(line -> stateIn(line.substring(5))))
                    .startsWith(JobState.RUNNING)
                    .endsWith(JobState.SUCCEEDED);
        }
    }

    @Test
    void aControlDatabaseFromAnOlderBackupCanStillWriteTables() throws Exception {
        Route table = Route.to("lookup-tables", name + "__t");
        api.put(table, Body.text("text/csv", "k,v\n1,old\n"));
        ControlDatabase.of(stack).login().execute("ALTER SEQUENCE admission RESTART");

        ProcessHandle replica = stack.process("config-service-2");
        replica.destroy();
        eventually().until(() -> !replica.isAlive());
        eventually()
                .ignoreExceptions()
                .until(() -> stack.get("config-service-2", "/q/health/ready", HttpResponse.BodyHandlers.discarding())
                                .join()
                                .statusCode()
                        == 200);
        api.put(table, Body.text("text/csv", "k,v\n1,new\n"));

        assertThat(lookUp(name + "__t", "v", "k", "1")).isEqualTo("new");
    }

    private static JobState stateIn(String report) {
        return Json.PUBLIC.read(report, Job.class).state();
    }

    /** Nobody can read {@code t} until the connection is closed. */
    private static AutoCloseable lock(TestPostgres source) throws SQLException {
        var connection = source.connect();
        connection.setAutoCommit(false);
        connection.createStatement().execute("LOCK TABLE t");
        return connection;
    }

    private void awaitTransformStart(Job job) {
        eventually().until(() -> stage(jobs.get(job.id()), Stage.TRANSFORM).startedAt(), Objects::nonNull);
    }

    private Job startBlocked(TestPostgres source) {
        Job job = start(name);
        eventually()
                .until(() -> !source.column(
                                "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'")
                        .isEmpty());
        return job;
    }
}
