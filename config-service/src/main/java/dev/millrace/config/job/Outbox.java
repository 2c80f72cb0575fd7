package dev.millrace.config.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.config.Control;
import dev.millrace.model.job.Job;
import dev.millrace.model.stage.Parallel;
import dev.millrace.service.Bus;
import dev.millrace.service.Topics;
import io.quarkus.scheduler.Scheduled;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jboss.logging.Logger;

/** Announces each job's end on Kafka, at least once and in order. The event is saved with the ending, and sent after. */
@Singleton
public final class Outbox {

    private static final Logger LOG = Logger.getLogger(Outbox.class);

    private final Bus bus;
    private final AtomicBoolean asked = new AtomicBoolean();
    private final Executor sender = Executors.newSingleThreadExecutor(Parallel.daemons("outbox"));

    record Pending(Long id, String eventId, String subscription, String jobId, Instant happenedAt, String body) {}

    Outbox(Bus bus) {
        this.bus = bus;
    }

    void add(@Observes JobEnded ended) {
        Job job = ended.job();
        Control.sql(
                        "INSERT INTO outbox (event_id, subscription, job_id, happened_at, body) VALUES (?1, ?2, ?3, ?4, ?5)",
                        ended.eventId(),
                        job.subscription(),
                        job.id(),
                        requireNonNull(job.finishedAt()),
                        CompletionEvent.body(job))
                .executeUpdate();
        Control.afterCommit(this::sendSoon);
    }

    /** The timer only finds what a crash or an outage has left behind. */
    @Scheduled(skipExecutionIf = Scheduled.ApplicationNotRunning.class, every = "3s")
    void sendSoon() {
        if (asked.compareAndSet(false, true)) {
            sender.execute(() -> {
                asked.set(false);
                try {
                    if (Control.call(this::sendOldest)) {
                        sendSoon();
                    }
                } catch (RuntimeException e) {
                    LOG.warnf("Completion events wait in the outbox: %s", e);
                }
            });
        }
    }

    /** One at a time, so that none overtakes one that fails. Tells whether more are waiting. */
    private boolean sendOldest() {
        Control.lock(Control.Lock.OUTBOX);
        List<Pending> events = Control.select(
                Pending.class,
                "SELECT id, event_id, subscription, job_id, happened_at, body FROM outbox ORDER BY id LIMIT 2");
        if (!events.isEmpty()) {
            Pending oldest = events.get(0);
            sendFitting(oldest, oldest.body());
            Control.sql("DELETE FROM outbox WHERE id = ?1", oldest.id()).executeUpdate();
        }
        return events.size() > 1;
    }

    /** Only Kafka knows the topic's limit, so the event is shortened for as long as it is refused. */
    private void sendFitting(Pending event, String body) {
        try {
            send(event, body).join();
        } catch (CompletionException e) {
            if (!(e.getCause() instanceof RecordTooLargeException
                    || e.getCause() instanceof RecordBatchTooLargeException)) {
                throw e;
            }
            LOG.warnf("The completion event of job %s is too large for its topic, and is abridged", event.jobId());
            sendFitting(event, CompletionEvent.abridged(body).orElseThrow(() -> e));
        }
    }

    private CompletableFuture<Void> send(Pending event, String body) {
        Map<String, String> headers = new HashMap<>(Map.of("content-type", "application/json"));
        CompletionEvent.attributes(event.eventId(), event.subscription(), event.jobId(), event.happenedAt())
                .forEach((name, value) -> headers.put("ce_" + name, value));
        return bus.send(Topics.COMPLETED, event.subscription(), body.getBytes(UTF_8), headers);
    }
}
