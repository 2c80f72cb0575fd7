package dev.millrace.config.job;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.millrace.config.Control;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.job.JobState;
import dev.millrace.model.message.Order;
import dev.millrace.model.message.StageEvent;
import dev.millrace.model.message.StageEvent.Setback;
import dev.millrace.model.stage.Purpose;
import dev.millrace.service.Bus;
import dev.millrace.service.Topics;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.common.annotation.Identifier;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.StreamSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.jboss.logging.Logger;

/** Turns the workers' events into job state. A batch of events is one transaction. */
@Singleton
public final class Coordinator {
    private static final Logger LOG = Logger.getLogger(Coordinator.class);

    private final Bus bus;
    private final JobBoard board;
    private final Jobs jobs;
    private final Transitions transitions;
    private final Dispatcher dispatcher;
    private final JobLogs logs;
    private final JobWatch watch;
    private final JobSettings settings;
    private final EventsHealth health;
    private Leases leases = new Leases(System.nanoTime());
    private long nextOffset;
    private volatile boolean stopping;

    Coordinator(
            Bus bus,
            JobBoard board,
            Jobs jobs,
            Transitions transitions,
            Dispatcher dispatcher,
            JobLogs logs,
            JobWatch watch,
            JobSettings settings,
            @Identifier("events-health") EventsHealth health) {
        this.bus = bus;
        this.board = board;
        this.jobs = jobs;
        this.transitions = transitions;
        this.dispatcher = dispatcher;
        this.logs = logs;
        this.watch = watch;
        this.settings = settings;
        this.health = health;
    }

    @Scheduled(skipExecutionIf = Scheduled.ApplicationNotRunning.class, every = "1s")
    void sendTick() {
        bus.post(Topics.EVENTS, "tick", new StageEvent.Tick());
    }

    @Incoming("events")
    @Blocking
    synchronized CompletionStage<Void> receive(Message<ConsumerRecords<String, byte[]>> message)
            throws InterruptedException {
        ConsumerRecords<String, byte[]> batch = message.getPayload();
        List<ConsumerRecord<String, byte[]>> records =
                StreamSupport.stream(batch.spliterator(), false).toList();
        if (records.get(0).offset() != nextOffset) {
            // Another replica has read the events in between, and may have renewed leases.
            leases = new Leases(System.nanoTime());
        }
        nextOffset = records.get(records.size() - 1).offset() + 1;
        watch.readEvents();
        take(records);
        return stopping ? CompletableFuture.completedFuture(null) : message.ack();
    }

    /** The database closes before the consumer does. What arrives from now on is left for the next reader. */
    void stop(@Observes ShutdownEvent event) {
        stopping = true;
    }

    /** Waits out an outage. An event that fails for any other reason is found and set aside. */
    private void take(List<ConsumerRecord<String, byte[]>> records) throws InterruptedException {
        while (!stopping) {
            try {
                List<StageEvent> events = records.stream()
                        .flatMap(record -> bus.read(record, StageEvent.class).stream())
                        .toList();
                if (events.isEmpty()) {
                    return;
                }
                var unused = board.change(() -> events.stream().map(this::apply).toList(), room -> room.contains(true));
                health.applied();
                return;
            } catch (RuntimeException e) {
                if (stopping) {
                    return;
                } else if (Control.isOutage(e)) {
                    health.metOutage();
                    LOG.warnf("Events wait for a database or the store: %s", e);
                    Thread.sleep(StageEvent.HEARTBEAT.toMillis());
                } else if (records.size() > 1) {
                    for (ConsumerRecord<String, byte[]> record : records) {
                        take(List.of(record));
                    }
                    return;
                } else {
                    LOG.error("An event could not be applied", e);
                    bus.setAside(records.get(0), "it could not be applied");
                    return;
                }
            }
        }
    }

    /** Gives whether something new may be able to start. */
    private boolean apply(StageEvent event) {
        if (event instanceof StageEvent.Heartbeat heartbeat) {
            answer(heartbeat);
            return dispatcher.register(heartbeat);
        } else if (event instanceof StageEvent.Ended ended) {
            attempting(ended.jobId(), ended.executionId()).ifPresent(job -> end(job, ended));
        } else {
            expireLeases();
        }
        return true;
    }

    /** An idle worker needs an answer only until it offers its slots. */
    private void answer(StageEvent.Heartbeat heartbeat) {
        if (!heartbeat.running().isEmpty() || heartbeat.slots() == 0) {
            List<String> revoked = heartbeat.running().stream()
                    .filter(running -> !hear(running))
                    .map(StageEvent.Running::executionId)
                    .toList();
            dispatcher.send(heartbeat.stage(), heartbeat.worker(), new Order.Renew(heartbeat.stamp(), revoked));
        }
    }

    private boolean hear(StageEvent.Running running) {
        Optional<OpenJob> current = attempting(running.jobId(), running.executionId());
        current.ifPresent(job -> {
            leases.hear(running.executionId());
            logs.append(job.id(), running.executionId(), running.log());
            transitions.apply(
                    job, (life, now) -> life.hear(running.progress(), running.committing(), running.delivered()));
        });
        return current.filter(job -> !job.life.cancelRequested).isPresent();
    }

    private void end(OpenJob job, StageEvent.Ended ended) {
        logs.append(job.id(), ended.executionId(), ended.log());
        Setback setback = ended.setback();
        if (setback == null) {
            job.life.results = ended.results();
            transitions.applyOrFail(job, (life, now) -> life.succeed(ended.results(), job.stagesWithWork(), now));
        } else {
            if (setback.fault() == Fault.OUTSIDE || job.life.error != null) {
                logs.note(
                        job.id(),
                        "The %s stage stopped: %s"
                                .formatted(requireNonNull(job.row.stage).label(), setback.message()));
            }
            // Somebody is waiting for the answer to an errand, and would rather hear of an outage at once.
            boolean run = job.row.purpose == Purpose.RUN;
            Lifecycle.RetryPolicy policy = new Lifecycle.RetryPolicy(run ? settings.attempts() : 1, settings.backOff());
            transitions.apply(
                    job, (life, now) -> life.setBack(setback, run ? ended.results() : life.results, policy, now));
        }
    }

    private void expireLeases() {
        Map<Lifecycle.Attempt, OpenJob> attempts =
                jobs.where("state = ?1 AND worker IS NOT NULL", JobState.RUNNING).stream()
                        .collect(toMap(job -> requireNonNull(job.life.attempt), job -> job));
        for (Lifecycle.Attempt lost : leases.tick(List.copyOf(attempts.keySet()), System.nanoTime())) {
            OpenJob job = requireNonNull(attempts.get(lost));
            if (lost.started()) {
                logs.note(
                        job.id(),
                        "The %s stage's worker has gone silent"
                                .formatted(requireNonNull(job.row.stage).label()));
            }
            transitions.apply(job, Lifecycle::lose);
        }
    }

    private Optional<OpenJob> attempting(String jobId, String executionId) {
        return jobs.find(jobId).filter(job -> job.life.isAttempt(executionId));
    }
}
