package dev.millrace.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Jobs;
import dev.millrace.cli.client.Refusal;
import dev.millrace.cli.client.Route;
import dev.millrace.cli.stack.Ports;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Mode;
import dev.millrace.model.json.Json;
import dev.millrace.testing.Processes;
import dev.millrace.testing.TestPostgres;
import dev.millrace.testing.TestRelay;
import dev.millrace.testing.TestS3;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs mixed jobs on two replicas of each service while things break, and then compares contents.
 * {@code -Dmillrace.faults.rounds} and {@code -Dmillrace.faults.seed} make it longer and different.
 */
@Order(1)
class FaultsTest {
    private static final int ROUNDS = Integer.getInteger("millrace.faults.rounds", 1);

    /** The default freezes early: the other faults pass the time until the thaw, and none stops the leases' clock meanwhile. */
    private static final long SEED = Long.getLong("millrace.faults.seed", 10320);

    private static final int SNAPSHOT_ROWS = 20_000;
    private static final int SNAPSHOT_BYTES = "job,n\n".length()
            + IntStream.rangeClosed(1, SNAPSHOT_ROWS).map(FaultsTest::lineBytes).sum();
    private static final List<String> DELTAS = List.of("delta_a", "delta_b");
    private static final List<String> APPENDS = List.of("append_a", "append_b");
    private static final List<String> SUBSCRIPTIONS = Stream.of(DELTAS, APPENDS, List.of("snapshot"))
            .flatMap(List::stream)
            .toList();

    /** An append's {@code file} keeps its rows from the janitor, so that a stale worker still has something to write. */
    private static final String DEFINITIONS = """
            {kind: Query, name: append, output: {lookupTable: ledger, file: ledger},
             sql: "SELECT job FROM ledger__t UNION ALL SELECT CAST({{job.id}} AS text)"}
            ---
            {kind: Query, name: snapshot, output: {file: snapshot},
             sql: "SELECT CAST({{job.id}} AS text) AS job, n FROM generate_series(1, %d) n"}
            ---
            {kind: Subscription, name: snapshot, steps: [{query: snapshot}],
             publish: {to: [{connection: first, path: latest}, {connection: second, path: latest}]}}
            """.formatted(SNAPSHOT_ROWS);

    private final TestPostgres source = TestPostgres.newDatabase()
            .execute("CREATE TABLE events (id bigserial PRIMARY KEY, changed timestamptz DEFAULT now())");
    private final AtomicInteger started = new AtomicInteger();
    private final List<String> snapshotsSeen = new CopyOnWriteArrayList<>();

    @TempDir
    Path first;

    @TempDir
    Path second;

    private Api api;

    @Test
    void nothingIsLostDoubledOrHalfWritten() throws Exception {
        assumeTrue(Processes.isOnPath("prlimit") || Processes.inCi(), "prlimit is not on the PATH");
        Path folder = Processes.projectRoot().resolve("system-tests/target/faults");
        FileUtils.deleteDirectory(folder.toFile());
        String[] replicas = Stream.of("config", "extract", "transform", "lookup", "publish")
                .flatMap(service -> Stream.of("--replicas", service + "=2"))
                .toArray(String[]::new);
        int postgresPort = Ports.free();
        Files.writeString(Files.createDirectories(folder).resolve("ports.properties"), "postgres=" + postgresPort);
        try (TestRelay toControl = new TestRelay(postgresPort);
                TestRelay toSource = new TestRelay(source.port());
                Stack stack = Stack.start(folder, settings(toControl), replicas)) {
            api = stack.api();
            define(toSource);
            Faults faults = new Faults(stack, List.of(toControl, toSource), new Random(SEED));
            try (Background load = new Background()) {
                for (int writer = 0; writer < 3; writer++) {
                    Random random = new Random(SEED + writer);
                    load.repeat(
                            Duration.ofMillis(50),
                            () -> source.execute(
                                    "INSERT INTO events SELECT FROM generate_series(1, 5); SELECT pg_sleep("
                                            + random.nextDouble() + ")"));
                }
                SUBSCRIPTIONS.forEach(name -> load.repeat(Duration.ofMillis(200), () -> keepBusy(name)));
                load.repeat(Duration.ofMillis(30), this::readSnapshot);
                awaitSomeJobs();
                for (int round = 0; round < ROUNDS; round++) {
                    faults.round(this::awaitSomeJobs);
                }
            }
            patiently().until(this::allHaveEnded);
            DELTAS.forEach(this::start);
            patiently().until(this::allHaveEnded);
            patiently().until(() -> wakeAnOvertakenAppend(stack, faults));

            List<Job> jobs = SUBSCRIPTIONS.stream()
                    .flatMap(name -> jobsOf(name).stream())
                    .toList();
            System.out.printf(
                    "%d jobs, %d repeated stages, %s source rows%n",
                    jobs.size(),
                    jobs.stream()
                            .flatMap(job -> job.stages().stream())
                            .filter(stage -> stage.attempts() > 1)
                            .count(),
                    source.column("SELECT count(*) FROM events").get(0));
            assertThat(jobs)
                    .filteredOn(job -> job.state() != JobState.SUCCEEDED)
                    .extracting(Job::error)
                    .isEmpty();
            for (String name : DELTAS) {
                eachRowArrivedOnce(name, first);
                eachRowArrivedOnce(name, second);
            }
            eachAppendIsThereOnce();
            noOlderSnapshotFollowedANewer();
            eachEndingHasOneEventId(stack, jobs);
        }
    }

    private static Map<String, String> settings(TestRelay toControl) {
        Map<String, String> settings = new HashMap<>(Stack.store(TestS3.endpoint(), TestS3.newBucket()));
        settings.put("MILLRACE_CONTROL_URL", "jdbc:postgresql://127.0.0.1:%d/control".formatted(toControl.port()));
        return settings;
    }

    private void define(TestRelay toSource) {
        StringBuilder yaml = new StringBuilder(DEFINITIONS);
        yaml.append("---\n")
                .append(((ObjectNode) Json.REVEALED.tree(source.definition("source")))
                        .put("kind", "Connection")
                        .put("url", source.url().replace(":" + source.port(), ":" + toSource.port())));
        Map.of("first", first, "second", second)
                .forEach((name, path) -> yaml.append(
                        "\n---\n{kind: Connection, name: %s, type: folder, path: '%s'}".formatted(name, path)));
        APPENDS.forEach(
                name -> yaml.append("\n---\n{kind: Subscription, name: %s, steps: [{query: append}]}".formatted(name)));
        DELTAS.forEach(name -> yaml.append("""

                ---
                {kind: Subscription, name: %s, extract: [{table: events, connection: source, delta: {column: changed}}],
                 publish: {to: [{connection: first}, {connection: second}]}}""".formatted(name)));
        api.put(Route.to("lookup-tables", "ledger__t"), Body.text("text/csv", "job\n"));
        api.post(Route.to("apply"), Body.yaml(yaml.toString()));
    }

    /** Starts a job once the last has ended. The API may be down at any moment. */
    private void keepBusy(String subscription) {
        try {
            List<JsonNode> last = api.list(Route.to("jobs").with("subscription", subscription), 1);
            if (last.isEmpty() || last.get(0).has("finishedAt")) {
                new Jobs(api).start(subscription, Mode.DELTA, Map.of());
                started.incrementAndGet();
            }
        } catch (Failure down) {
            assertThat(!(down instanceof Refusal refusal) || refusal.status() >= 500)
                    .as(down::getMessage)
                    .isTrue();
        }
    }

    /**
     * Under load, the next append would write over a stale one and hide it. So this one comes last: a worker wakes up
     * with an append that a later job has overtaken. False if the request came too late for the frozen worker.
     */
    private boolean wakeAnOvertakenAppend(Stack stack, Faults faults) throws IOException, InterruptedException {
        Faults.Frozen replica = faults.freeze("lookup", () -> start("append_a"));
        String overtaken = jobsOf("append_a").get(0).id();
        long workersAsked;
        try {
            patiently().until(this::allHaveEnded);
            workersAsked = Topics.fromInside(stack).read("millrace.lookup.requests").stream()
                    .filter(order -> order.value().contains(overtaken))
                    .map(ConsumerRecord::key)
                    .distinct()
                    .count();
            start("append_b");
            patiently().until(this::allHaveEnded);
        } finally {
            faults.thaw(replica);
        }
        if (workersAsked < 2) {
            return false;
        }
        String outcome = patiently()
                .until(
                        () -> Files.readAllLines(stack.data().log(replica.name())).stream()
                                .filter(line -> line.contains(overtaken + " The lookup stage"))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
        System.out.println("The woken worker: " + outcome);
        return true;
    }

    private void start(String subscription) {
        patiently().until(() -> new Jobs(api).start(subscription, Mode.DELTA, Map.of()), Objects::nonNull);
    }

    private void awaitSomeJobs() {
        int before = started.get();
        patiently().until(() -> started.get() >= before + 2 * SUBSCRIPTIONS.size());
    }

    /** Reads the file as a partner would, at any moment. */
    private void readSnapshot() throws IOException {
        Path file = first.resolve("latest/snapshot.csv");
        if (Files.exists(file)) {
            byte[] bytes = Files.readAllBytes(file);
            assertThat(bytes.length).as("size of the snapshot").isEqualTo(SNAPSHOT_BYTES);
            String lastLine =
                    new String(bytes, bytes.length - lineBytes(SNAPSHOT_ROWS), lineBytes(SNAPSHOT_ROWS), UTF_8);
            snapshotsSeen.add(lastLine.split(",")[0]);
        }
    }

    /** Every job's id is as long as any other. */
    private static int lineBytes(int row) {
        return (new UUID(0, 0) + "," + row + "\n").length();
    }

    private void eachRowArrivedOnce(String subscription, Path destination) throws IOException {
        List<String> delivered = new ArrayList<>();
        for (Job job : jobsOf(subscription)) {
            Path folder = destination.resolve("outbound").resolve(subscription).resolve(job.id());
            assertThat(folder.toFile().list()).containsExactlyInAnyOrder("events.csv", "manifest.json");
            assertThat(folder.resolve("events.csv"))
                    .hasDigest(
                            "SHA-256",
                            Json.PUBLIC
                                    .mapper()
                                    .readTree(folder.resolve("manifest.json").toFile())
                                    .at("/files/0/sha256")
                                    .asText());
            Files.readAllLines(folder.resolve("events.csv")).stream()
                    .skip(1)
                    .forEach(line -> delivered.add(line.split(",")[0]));
        }
        delivered.sort(Comparator.comparingLong(Long::parseLong));
        assertThat(delivered).isEqualTo(source.column("SELECT id FROM events ORDER BY id"));
    }

    private void eachAppendIsThereOnce() {
        List<String> expected = APPENDS.stream()
                .flatMap(name -> jobsOf(name).stream())
                .map(Job::id)
                .toList();
        JsonNode rows = patiently()
                .until(
                        () -> api.post(
                                Route.to("sql"),
                                Body.json(Map.of("sql", "SELECT job FROM ledger__t", "limit", 100_000))),
                        Objects::nonNull)
                .get("rows");
        List<String> ledger = rows.valueStream().map(row -> row.get(0).asText()).toList();
        assertThat(expected.stream().filter(job -> !ledger.contains(job)))
                .as("appends that were lost")
                .isEmpty();
        assertThat(ledger).containsExactlyInAnyOrderElementsOf(expected);
    }

    private void noOlderSnapshotFollowedANewer() throws IOException {
        readSnapshot();
        List<String> newestFirst = jobsOf("snapshot").stream().map(Job::id).toList();
        assertThat(snapshotsSeen.stream().map(newestFirst::indexOf).toList())
                .isSortedAccordingTo(Comparator.reverseOrder())
                .endsWith(0);
        assertThat(second.resolve("latest/snapshot.csv")).hasSameBinaryContentAs(first.resolve("latest/snapshot.csv"));
    }

    private static void eachEndingHasOneEventId(Stack stack, List<Job> jobs) {
        patiently().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            Map<String, Set<String>> ids = Topics.fromOutside(stack).read(Topics.COMPLETED).stream()
                    .collect(groupingBy(
                            event -> Topics.header(event, "ce_subject"),
                            Collectors.mapping(event -> Topics.header(event, "ce_id"), toSet())));
            assertThat(ids.keySet())
                    .containsExactlyInAnyOrderElementsOf(
                            jobs.stream().map(Job::id).toList());
            assertThat(ids.values()).allMatch(ofOneJob -> ofOneJob.size() == 1);
        });
    }

    private boolean allHaveEnded() {
        return Stream.of(JobState.QUEUED, JobState.RUNNING)
                .allMatch(state ->
                        api.list(Route.to("jobs").with("state", state), 1).isEmpty());
    }

    private List<Job> jobsOf(String subscription) {
        return patiently()
                .until(
                        () -> api.list(Route.to("jobs").with("subscription", subscription), Integer.MAX_VALUE),
                        Objects::nonNull)
                .stream()
                .map(job -> Api.as(job, Job.class))
                .toList();
    }

    private static ConditionFactory patiently() {
        return SystemTest.eventually().atMost(Duration.ofMinutes(3)).ignoreExceptionsInstanceOf(Failure.class);
    }
}
