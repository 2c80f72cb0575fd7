package dev.millrace.worker;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.message.Order;
import dev.millrace.model.message.StageEvent;
import dev.millrace.model.message.StageEvent.Setback;
import dev.millrace.model.stage.Parallel;
import dev.millrace.model.stage.Purpose;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.model.stage.StageWork;
import dev.millrace.service.Bus;
import dev.millrace.service.Topics;
import dev.millrace.service.Traces;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.jboss.logging.Logger;
import org.jboss.logging.MDC;
import org.jspecify.annotations.Nullable;

/** Takes orders from config-service, runs the service's {@link StageWork}, and reports back. */
@Singleton
public final class Worker {
    private static final Logger LOG = Logger.getLogger(Worker.class);
    private static final Setback STOPPED = new Setback(CommonError.STOPPED.name(), Fault.USER, "The stage was stopped");

    /**
     * A stage that is over within this time reports only its outcome, which spares config-service a transaction. On a busy
     * worker, a longer one waits for the regular heartbeat.
     */
    private static final Duration BRIEF = Duration.ofMillis(80);

    private static final int REMEMBERED = 20_000;

    private final String id = UUID.randomUUID().toString();
    private final StageWork work;
    private final Bus bus;
    private final WorkerSettings settings;
    private final Clock clock;
    private final Traces traces;
    private final Path scratch;
    private final Map<String, RunningExecution> running = new ConcurrentHashMap<>();
    /** A request that arrives twice must not run twice: it would write over its first run's datasets. */
    private final Set<String> begun = new LinkedHashSet<>();

    private final ExecutorService threads = Executors.newCachedThreadPool(Parallel.daemons("stage"));
    /** An order that comes after the shutdown is dropped, and config-service sends it elsewhere. */
    private final ScheduledExecutorService inbox =
            new ScheduledThreadPoolExecutor(1, Parallel.daemons("orders"), new ThreadPoolExecutor.DiscardPolicy());

    private volatile boolean heard;
    private volatile boolean draining;

    Worker(
            StageWork work,
            Bus bus,
            WorkerSettings settings,
            Clock clock,
            Traces traces,
            MeterRegistry metrics,
            @ConfigProperty(name = "millrace.scratch", defaultValue = "${java.io.tmpdir}/millrace") String scratchRoot)
            throws IOException {
        this.work = work;
        this.bus = bus;
        this.settings = settings;
        this.clock = clock;
        this.traces = traces;
        scratch = Scratch.take(Path.of(scratchRoot), work.stage());
        metrics.gaugeMapSize(
                "millrace.worker.running", Tags.of("stage", work.stage().label()), running);
    }

    void start(@Observes StartupEvent event) {
        long period = StageEvent.HEARTBEAT.toMillis();
        var unused = inbox.scheduleWithFixedDelay(this::heartbeat, 0, period, TimeUnit.MILLISECONDS);
    }

    /** Lets running stages finish for a while, then hands the rest back. */
    void drain(@Observes ShutdownEvent event) throws InterruptedException {
        draining = true;
        heartbeat();
        awaitIdle(settings.drain());
        running.keySet().forEach(executionId -> stop(executionId, Setback.HANDED_BACK));
        awaitIdle(Duration.ofSeconds(5));
        inbox.shutdownNow();
    }

    /** Whether config-service's answers reach this worker. Until they do, it offers no slots. */
    boolean isTakingWork() {
        return heard && !draining;
    }

    @Incoming("orders")
    void receive(ConsumerRecord<String, byte[]> record) {
        if (id.equals(record.key())) {
            inbox.execute(() -> bus.read(record, Order.class).ifPresent(this::obey));
        }
    }

    private void obey(Order order) {
        if (order instanceof Order.Run run) {
            begin(run);
        } else if (order instanceof Order.Stop stop) {
            stop(stop.executionId(), STOPPED);
        } else if (order instanceof Order.Renew renew) {
            renew.revoked().forEach(executionId -> stop(executionId, STOPPED));
            running.forEach((executionId, execution) -> {
                if (!renew.revoked().contains(executionId)) {
                    execution.renew(renew.stamp());
                }
            });
            if (!heard) {
                heard = true;
                heartbeat();
            }
        }
    }

    private synchronized void begin(Order.Run order) {
        StageRequest request = order.request();
        if (!begun.add(request.executionId())) {
            return;
        }
        if (begun.size() > REMEMBERED) {
            begun.remove(begun.iterator().next());
        }
        RunningExecution execution = new RunningExecution(order, scratch, clock, this::heartbeat);
        running.put(request.executionId(), execution);
        if (draining) {
            execution.stop(Setback.HANDED_BACK);
        }
        var unused = inbox.schedule(
                () -> {
                    if (running.keySet().equals(Set.of(request.executionId()))) {
                        heartbeat();
                    }
                },
                BRIEF.toMillis(),
                TimeUnit.MILLISECONDS);
        threads.execute(() -> runAndReport(request, execution));
    }

    private void runAndReport(StageRequest request, RunningExecution execution) {
        MDC.put("job", request.job().id());
        try {
            Instant began = clock.instant();
            StageEvent.Ended ended = execution.run(work);
            Instant finished = clock.instant();
            report(ended);
            tellOperator(request, began, finished, ended.setback());
        } finally {
            execution.deleteScratch();
            MDC.remove("job");
            forget(request.executionId());
        }
    }

    /** Only a setback's code is told, since its message may quote a row. */
    private void tellOperator(StageRequest request, Instant began, Instant finished, @Nullable Setback setback) {
        if (request.plan().purpose() == Purpose.RUN) {
            LOG.infof(
                    "The %s stage of %s %s after %s ms",
                    request.stage().label(),
                    request.plan().subscription().name(),
                    setback == null ? "succeeded" : "stopped with " + setback.code(),
                    Duration.between(began, finished).toMillis());
            traces.attempt(request, began, finished, setback);
        }
    }

    /** The execution stays in the heartbeats until the broker has its outcome. */
    private void report(StageEvent.Ended ended) {
        while (!inbox.isShutdown()) {
            try {
                bus.send(Topics.EVENTS, ended.jobId(), ended).join();
                return;
            } catch (CompletionException e) {
                LOG.warnf("Could not report the outcome; trying again: %s", e.getCause());
                LockSupport.parkNanos(StageEvent.HEARTBEAT.toNanos());
            }
        }
    }

    private void stop(String executionId, Setback reason) {
        RunningExecution execution = running.get(executionId);
        if (execution != null) {
            threads.execute(() -> execution.stop(reason));
        }
    }

    /** The stamp is taken first, so an answer to it covers all that an execution did before that instant. */
    private synchronized void heartbeat() {
        long stamp = System.nanoTime();
        List<StageEvent.Running> statuses =
                running.values().stream().map(RunningExecution::status).toList();
        boolean taking = isTakingWork();
        bus.post(
                Topics.EVENTS,
                id,
                new StageEvent.Heartbeat(
                        id,
                        work.stage(),
                        stamp,
                        taking ? settings.slots() : 0,
                        taking ? settings.interactiveSlots() : 0,
                        statuses));
    }

    private synchronized void forget(String executionId) {
        running.remove(executionId);
        notifyAll();
    }

    private synchronized void awaitIdle(Duration limit) throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        while (!running.isEmpty() && deadline > System.nanoTime()) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
    }
}
