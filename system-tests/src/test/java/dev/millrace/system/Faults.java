package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Refusal;
import dev.millrace.cli.client.Route;
import dev.millrace.model.message.StageEvent;
import dev.millrace.testing.TestRelay;
import dev.millrace.testing.TestS3;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The things that go wrong with a stack that has two replicas of each service. */
final class Faults {
    private static final List<String> WORKERS = List.of("extract", "transform", "lookup", "publish");
    private static final Duration PAST_THE_LEASE = StageEvent.LEASE.plusSeconds(6);

    /** Outlasts the 3 s for which a silent worker is still given stages ({@code Dispatcher.ALIVE}). */
    private static final Duration UNTIL_PASSED_OVER = Duration.ofMillis(3500);

    /** Outlasts the second between two of the {@code Coordinator}'s ticks, at which waiting stages are sent. */
    private static final Duration UNTIL_SENT = Duration.ofMillis(2500);

    private static final Duration OUTAGE = Duration.ofSeconds(6);

    private final Stack stack;
    private final List<TestRelay> relays;
    private final Random random;
    private final List<CompletableFuture<Void>> thaws = new ArrayList<>();
    private final Set<String> frozen = ConcurrentHashMap.newKeySet();

    private record Fault(String name, Background.Task action) {}

    record Frozen(String name, long pid) {}

    /** @param relays what its database connections pass through */
    Faults(Stack stack, List<TestRelay> relays, Random random) {
        this.relays = relays;
        this.stack = stack;
        this.random = random;
    }

    /** Every kind of fault once, in a seeded order. {@code between} lets some work through after each. */
    void round(Runnable between) throws Exception {
        List<Fault> faults = new ArrayList<>(List.of(
                new Fault("restart Kafka", () -> stack.kill("kafka")),
                new Fault("restart PostgreSQL", () -> stack.kill("postgres")),
                new Fault("restart the S3 server", TestS3::restart),
                new Fault("replay events", () -> replay("millrace.stage.events")),
                new Fault(
                        "replay requests",
                        () -> replay("millrace." + WORKERS.get(random.nextInt(WORKERS.size())) + ".requests")),
                new Fault("kill config", () -> kill("config")),
                new Fault("freeze lookup", () -> freezePastTheLease("lookup")),
                new Fault("freeze publish", () -> freezePastTheLease("publish")),
                new Fault("read-only failover", this::failOver),
                new Fault("silence the databases' connections", () -> relays.forEach(TestRelay::silence)),
                new Fault("fill the disk", this::fillDisk)));
        WORKERS.forEach(worker -> faults.add(new Fault("kill " + worker, () -> kill(worker))));
        Collections.shuffle(faults, random);
        for (Fault fault : faults) {
            System.out.println(LocalTime.now(ZoneOffset.UTC).withNano(0) + " " + fault.name());
            fault.action().run();
            between.run();
        }
        thaws.forEach(CompletableFuture::join);
    }

    private void failOver() throws Exception {
        new Outages(stack).readOnly(() -> {
            Thread.sleep(OUTAGE.toMillis());
            SystemTest.eventually()
                    .untilAsserted(() -> assertThatThrownBy(() -> stack.api()
                                    .post(Route.to("tokens"), Body.json(Map.of("name", "refused", "role", "operator"))))
                            .isInstanceOfSatisfying(
                                    Refusal.class,
                                    refusal -> assertThat(refusal.status()).isEqualTo(503)));
        });
    }

    /** Kafka ends itself when it can't write. */
    private void fillDisk() throws Exception {
        ProcessHandle kafka =
                SystemTest.eventually().ignoreExceptions().until(() -> stack.process("kafka"), ProcessHandle::isAlive);
        new Outages(stack).fullDisk(() -> {
            SystemTest.eventually().until(() -> !kafka.isAlive());
            Thread.sleep(OUTAGE.toMillis() / 2);
        });
    }

    private void kill(String service) throws IOException {
        stack.kill(replicaOf(service));
    }

    private void freezePastTheLease(String service) throws IOException, InterruptedException {
        Frozen replica = freeze(service, () -> {});
        thaws.add(CompletableFuture.runAsync(
                () -> thaw(replica), CompletableFuture.delayedExecutor(PAST_THE_LEASE.toSeconds(), TimeUnit.SECONDS)));
    }

    /**
     * Freezes a replica. The other one is held still until it gets no more work, so a stage that is sent soon after
     * {@code meanwhile} begins goes to the frozen one, which wakes up with a stale request.
     */
    Frozen freeze(String service, Runnable meanwhile) throws IOException, InterruptedException {
        String replica = replicaOf(service);
        frozen.add(replica);
        long pid = stack.process(replica).pid();
        long other = stack.process(replicaOf(service)).pid();
        stop(other);
        try {
            Thread.sleep(UNTIL_PASSED_OVER.toMillis());
            stop(pid);
            meanwhile.run();
            Thread.sleep(UNTIL_SENT.toMillis());
        } finally {
            signal("CONT", other);
        }
        return new Frozen(replica, pid);
    }

    void thaw(Frozen replica) {
        signal("CONT", replica.pid());
        frozen.remove(replica.name());
    }

    private void replay(String topic) throws IOException {
        Topics topics = Topics.fromInside(stack);
        List<ConsumerRecord<String, String>> records = new ArrayList<>(topics.read(topic));
        Collections.shuffle(records, new Random(random.nextLong()));
        topics.sendAgain(records.subList(0, Math.min(300, records.size())));
    }

    /** One that is running, and not frozen. */
    private String replicaOf(String service) {
        List<String> replicas = new ArrayList<>(List.of(service + "-service", service + "-service-2"));
        Collections.shuffle(replicas, random);
        return SystemTest.eventually()
                .ignoreExceptions()
                .until(
                        () -> {
                            Collections.rotate(replicas, 1);
                            return !frozen.contains(replicas.get(0))
                                            && stack.process(replicas.get(0)).isAlive()
                                    ? replicas.get(0)
                                    : "";
                        },
                        replica -> !replica.isEmpty());
    }

    private static void stop(long pid) {
        assertThat(signal("STOP", pid)).as("exit status of kill -STOP %s", pid).isZero();
    }

    private static int signal(String name, long pid) {
        try {
            return new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid)
                    .start()
                    .onExit()
                    .join()
                    .exitValue();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
