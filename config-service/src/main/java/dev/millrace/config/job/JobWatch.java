package dev.millrace.config.job;

import dev.millrace.config.Control;
import dev.millrace.model.job.Job;
import dev.millrace.model.stage.Parallel;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jboss.logging.Logger;

/** Wakes requests that wait for a job's end: at once if this replica ended it, else by a poll that serves them all. */
@Singleton
public final class JobWatch {
    private static final Duration POLL = Duration.ofMillis(100);

    private static final long SLOW_POLL_NANOS = Duration.ofSeconds(1).toNanos();

    private record Waiter(String jobId, CompletableFuture<Boolean> ended) {}

    private final Set<Waiter> waiting = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService poller =
            Executors.newSingleThreadScheduledExecutor(Parallel.daemons("job-watch"));

    private volatile long eventsReadAt = System.nanoTime() - 2 * SLOW_POLL_NANOS;
    private long polledAt = System.nanoTime();

    void start(@Observes StartupEvent event) {
        var unused = poller.scheduleWithFixedDelay(this::poll, POLL.toMillis(), POLL.toMillis(), TimeUnit.MILLISECONDS);
    }

    void stop(@Observes ShutdownEvent event) {
        poller.shutdownNow();
        waiting.forEach(waiter -> waiter.ended().complete(false));
    }

    /** Completes with true when the job has ended, or with false when the time is up. */
    public CompletableFuture<Boolean> await(String jobId, Duration limit) {
        Waiter waiter = new Waiter(jobId, new CompletableFuture<>());
        waiting.add(waiter);
        var unused = waiter.ended()
                .completeOnTimeout(false, limit.toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((ended, failure) -> waiting.remove(waiter));
        return waiter.ended();
    }

    /** Reads the job when it has ended or the time is up. The watch begins before the first read, so that no end is missed. */
    CompletableFuture<Job> readOnceEnded(String jobId, Duration limit, Supplier<Job> read) {
        CompletableFuture<Boolean> ended = await(jobId, limit);
        try {
            Job job = read.get();
            if (job.state().ended() || limit.isZero()) {
                ended.complete(true);
                return CompletableFuture.completedFuture(job);
            }
            return ended.thenApplyAsync(either -> read.get(), Infrastructure.getDefaultWorkerPool());
        } catch (RuntimeException e) {
            ended.complete(false);
            throw e;
        }
    }

    List<String> awaitedIds() {
        return waiting.stream().map(Waiter::jobId).toList();
    }

    void ended(String jobId) {
        waiting.stream()
                .filter(waiter -> waiter.jobId().equals(jobId))
                .forEach(waiter -> waiter.ended().complete(true));
    }

    /** The replica that reads the workers' events ends nearly all jobs itself, so it can poll slowly. */
    void readEvents() {
        eventsReadAt = System.nanoTime();
    }

    private void poll() {
        long now = System.nanoTime();
        if (now - eventsReadAt < SLOW_POLL_NANOS && now - polledAt < SLOW_POLL_NANOS) {
            return;
        }
        polledAt = now;
        try {
            List<String> ids = awaitedIds();
            if (!ids.isEmpty()) {
                Control.call(() -> Control.select(
                                String.class, "SELECT id FROM job WHERE id IN (?1) AND finished_at IS NOT NULL", ids))
                        .forEach(this::ended);
            }
        } catch (RuntimeException outage) {
            Logger.getLogger(JobWatch.class).debug("The next poll tries again", outage);
        }
    }
}
