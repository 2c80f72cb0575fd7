package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Stage;
import dev.millrace.model.json.Json;
import dev.millrace.model.secret.Keyring;
import dev.millrace.testing.Processes;
import dev.millrace.testing.TestPostgres;
import dev.millrace.testing.TestReceiver;
import io.opentelemetry.proto.trace.v1.Span;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A stack as an operator sets it up: two config-service replicas, JSON logs, traces, and a key on its way out. */
class OperationsTest extends SystemTest {
    private static final String NEW_KEY = Keyring.newKey();
    private static final String OLD_KEY = Keyring.newKey();
    private static final String EXPORT = """
            kind: Subscription
            name: ${NAME}
            extract: [{table: t, connection: ${NAME}}]
            publish: {to: [{connection: files}]}
            """;
    private static final String ONE_ROW = "CREATE TABLE t AS SELECT 1 AS a";

    private static TraceCollector collector;
    private static Stack operated;

    OperationsTest() {
        super(operated);
    }

    @BeforeAll
    static void startStack() throws IOException {
        collector = new TraceCollector();
        Map<String, String> settings = Map.of(
                "MILLRACE_KEYS", NEW_KEY + "," + OLD_KEY,
                "MILLRACE_LOG_JSON", "true",
                "MILLRACE_WORKER_DRAIN", "1s",
                "MILLRACE_JANITOR_PERIOD", "1s",
                "OTEL_EXPORTER_OTLP_ENDPOINT", collector.url(),
                "OTEL_BSP_SCHEDULE_DELAY", "100",
                "JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1");
        operated = Stack.start(Processes.temporaryFolder(), settings, "--replicas", "config=2");
    }

    @AfterAll
    static void stopStack() {
        operated.up().destroyForcibly();
        collector.close();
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
        assertThat(logOf("extract-service", job)).hasSize(2).first().asString().contains("stopped with");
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
                waits.add(get(replica, path + "?wait=5m", HttpResponse.BodyHandlers.ofString()));
                streams.add(get(replica, path + "/events", HttpResponse.BodyHandlers.ofLines())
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
    void expiredDataAnswers410AndLeavesTheStore() {
        source(ONE_ROW);
        apply(EXPORT + "keepStreams: 1s");
        Job older = run(name);
        assertThat(file(older, "t.csv")).isEqualTo("a\n1\n");
        Job newest = run(name);

        eventually().until(() -> !Files.exists(stack.data().store().resolve("jobs/" + older.id())));

        for (String part : List.of("files/t.csv", "datasets/t")) {
            assertThat(get(
                                    "config-service",
                                    "/api/v1/jobs/%s/%s".formatted(older.id(), part),
                                    HttpResponse.BodyHandlers.discarding())
                            .join()
                            .statusCode())
                    .as(part)
                    .isEqualTo(410);
        }
        assertThat(api.text(Route.to("jobs", newest.id(), "datasets", "t"))).isEqualTo("a\n1\n");
    }

    @Test
    void aJobIsOneTraceAcrossTheServicesAndItsIdIsInTheirLogs() throws IOException {
        source(ONE_ROW);
        apply(
                EXPORT
                        + "steps: [{query: ${NAME}}]\n---\n{kind: Query, name: ${NAME}, sql: SELECT a FROM t__csv, output: {file: result, lookupTable: ${NAME}}}");
        Job job = run(name);

        List<TraceCollector.Received> trace = traceOf(job, 5);
        Span root = trace.stream()
                .map(TraceCollector.Received::span)
                .filter(span -> span.getParentSpanId().isEmpty())
                .findFirst()
                .orElseThrow();
        assertThat(trace)
                .extracting(
                        TraceCollector.Received::service,
                        each -> each.span().getName(),
                        each -> each.span().getParentSpanId().equals(root.getSpanId()))
                .containsExactlyInAnyOrder(
                        tuple("millrace-config", "job", false),
                        tuple("millrace-extract", "extract", true),
                        tuple("millrace-transform", "transform", true),
                        tuple("millrace-lookup", "lookup", true),
                        tuple("millrace-publish", "publish", true));
        assertThat(logOf("publish-service", job))
                .singleElement()
                .asString()
                .startsWith("The publish stage of %s succeeded".formatted(name));
    }

    @Test
    void aFailureAndItsRetryShareATraceThatHasTheCodeButNotTheMessage() {
        TestPostgres source = source(ONE_ROW);
        apply(EXPORT);
        source.execute("ALTER TABLE t RENAME TO away");
        Job failed = ended(start(name), JobState.FAILED);
        source.execute("ALTER TABLE away RENAME TO t");
        api.post(Route.to("jobs", failed.id(), "retry"), Body.json(Map.of()));

        String code = failed.error().code();
        assertThat(traceOf(failed, 5))
                .extracting(
                        each -> each.span().getName(),
                        each -> each.span().getStatus().getMessage())
                .containsExactlyInAnyOrder(
                        tuple("job", code),
                        tuple("extract", code),
                        tuple("retried job", ""),
                        tuple("extract", ""),
                        tuple("publish", ""));
    }

    @Test
    void afterReencryptionTheOldKeyOpensNothing() throws Exception {
        Keyring newKey = new Keyring(List.of(NEW_KEY));
        Keyring oldKey = new Keyring(List.of(OLD_KEY));
        ControlDatabase control = ControlDatabase.of(stack);
        source(ONE_ROW);
        try (TestReceiver busy = new TestReceiver()) {
            busy.answer(503, 503, 503, 503, 503, 503);
            apply("{kind: Connection, name: ${NAME}_hook, type: http, url: '%s'}".formatted(busy.url()));
            apply(EXPORT + "notify: [{webhook: {connection: ${NAME}_hook, path: /ended}}]");
            run(name);
            control.reseal(newKey, oldKey);
            List<ControlDatabase.Sealed> before = control.openedBy(oldKey);
            assertThat(before).extracting(ControlDatabase.Sealed::table).contains("revision", "job", "notification");

            assertThat(millrace("reencrypt").succeeded()).contains("Only the first key is needed now");

            assertThat(control.openedBy(oldKey)).isEmpty();
            assertThat(control.openedBy(newKey))
                    .extracting(ControlDatabase.Sealed::secret)
                    .containsExactlyInAnyOrderElementsOf(
                            before.stream().map(ControlDatabase.Sealed::secret).toList());
            assertThat(api.post(Route.to("keys", "reencrypt"), Body.json(Map.of()))
                            .path("reencrypted")
                            .asInt(-1))
                    .isZero();
        }
    }

    @Test
    void reencryptionFailsWhileAKeyIsMissing() throws Exception {
        Keyring newKey = new Keyring(List.of(NEW_KEY));
        Keyring lostKey = new Keyring(List.of(Keyring.newKey()));
        ControlDatabase control = ControlDatabase.of(stack);
        source(ONE_ROW);
        control.reseal(newKey, lostKey);
        try {
            CommandLine.Result result = millrace("reencrypt");

            assertThat(result.status()).isEqualTo(1);
            assertThat(result.out()).contains("No key opens");
        } finally {
            control.reseal(lostKey, newKey);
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
                .until(() -> get("config-service-2", "/q/health/ready", HttpResponse.BodyHandlers.discarding())
                                .join()
                                .statusCode()
                        == 200);
        api.put(table, Body.text("text/csv", "k,v\n1,new\n"));

        assertThat(lookUp(name + "__t", "v", "k", "1")).isEqualTo("new");
    }

    @Test
    void theChartNamesOnlyMetricsThatTheServicesGive() throws IOException {
        source(ONE_ROW);
        apply(EXPORT);
        run(name);
        Set<String> named = new TreeSet<>();
        for (String file : List.of("files/alerts.yaml", "files/dashboard.json", "templates/scaled-objects.yaml")) {
            named.addAll(metricsIn(Files.readString(Chart.FOLDER.resolve(file))));
        }

        assertThat(named).contains("millrace_stages_waiting");
        eventually()
                .untilAsserted(() -> assertThat(stack.endpoints().services().keySet().stream()
                                .map(service -> get(service, "/q/metrics", HttpResponse.BodyHandlers.ofString())
                                        .join()
                                        .body())
                                .flatMap(text -> metricsIn(text).stream()))
                        .containsAll(named));
    }

    private static List<String> metricsIn(String text) {
        return Pattern.compile("millrace_\\w+")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .toList();
    }

    private static JobState stateIn(String report) {
        return Json.PUBLIC.read(report, Job.class).state();
    }

    private static List<TraceCollector.Received> traceOf(Job job, int spans) {
        return eventually().until(() -> collector.trace(job.id().replace("-", "")), trace -> trace.size() >= spans);
    }

    /** Nobody can read {@code t} until the connection is closed. */
    private static AutoCloseable lock(TestPostgres source) throws SQLException {
        var connection = source.connect();
        connection.setAutoCommit(false);
        connection.createStatement().execute("LOCK TABLE t");
        return connection;
    }

    private Job startBlocked(TestPostgres source) {
        Job job = start(name);
        eventually()
                .until(() -> !source.column(
                                "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'")
                        .isEmpty());
        return job;
    }

    private <T> CompletableFuture<HttpResponse<T>> get(String service, String path, HttpResponse.BodyHandler<T> body) {
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create(stack.endpoints().services().get(service) + path))
                .header("Authorization", "Bearer " + stack.token())
                .build();
        return HttpClient.newHttpClient().sendAsync(request, body);
    }

    private List<String> logOf(String process, Job job) throws IOException {
        return Files.readAllLines(stack.data().log(process)).stream()
                .filter(line -> line.contains(job.id()))
                .map(line -> Json.PUBLIC.read(line, JsonNode.class))
                .filter(line -> line.at("/mdc/job").asText().equals(job.id()))
                .map(line -> line.path("message").asText())
                .toList();
    }
}
