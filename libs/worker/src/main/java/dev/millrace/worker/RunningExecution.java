package dev.millrace.worker;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.message.Order;
import dev.millrace.model.message.StageEvent;
import dev.millrace.model.message.StageEvent.Setback;
import dev.millrace.model.secret.Redactor;
import dev.millrace.model.stage.Delivered;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.model.stage.StageWork;
import jakarta.enterprise.inject.build.compatible.spi.Registration;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.FileUtils;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** One attempt at a stage, on this worker. */
final class RunningExecution implements Execution {
    private static final int LONGEST_MESSAGE = 4000;
    private static final Logger LOG = Logger.getLogger(RunningExecution.class);

    private final StageRequest request;
    private final Path scratch;
    private final Runnable heartbeat;
    private final Redactor redactor;
    private final JobLog log;
    private final Lease lease;
    private final Set<AutoCloseable> aborts = ConcurrentHashMap.newKeySet();
    private final AtomicInteger keys = new AtomicInteger();
    private volatile Results checkpoint;
    private volatile @Nullable String progress;
    private volatile @Nullable Setback stopReason;
    private volatile boolean committing;
    private @Nullable Thread thread;

    RunningExecution(Order.Run order, Path scratchRoot, Clock clock, Runnable heartbeat) {
        request = order.request();
        lease = new Lease(System::nanoTime, order.stamp());
        this.heartbeat = heartbeat;
        scratch = scratchRoot.resolve(request.executionId());
        redactor = Redactor.of(request.plan());
        log = new JobLog(clock, request.stage());
        checkpoint = request.results();
    }

    /** Does the work on the calling thread. Whatever happens, the outcome is returned and not thrown. */
    StageEvent.Ended run(StageWork work) {
        Setback setback = null;
        try {
            runOn(Thread.currentThread());

            checkActive();
            checkpoint = work.run(request, this);
        } catch (RuntimeException | Error e) {
            setback = stopReason != null ? stopReason : explain(e);
        } finally {
            runOn(null);
            Thread.interrupted();
        }
        return new StageEvent.Ended(request.job().id(), request.executionId(), checkpoint, setback, log.take());
    }

    void deleteScratch() {
        FileUtils.deleteQuietly(scratch.toFile());
    }

    StageEvent.Running status() {
        // Whoever sees that it commits must also see the checkpoint that came before.
        boolean commits = committing;
        Delivered delivered = checkpoint.delivered();
        return new StageEvent.Running(
                request.job().id(),
                request.executionId(),
                progress,
                commits,
                delivered.equals(Results.NONE.delivered()) ? null : delivered,
                log.take());
    }

    void renew(long stamp) {
        lease.renew(stamp);
    }

    /** May block for as long as an abort does. */
    void stop(Setback reason) {
        synchronized (this) {
            if (stopReason == null) {
                stopReason = reason;
            }
            lease.revoke();
            if (thread != null) {
                thread.interrupt();
            }
        }
        for (AutoCloseable abort : aborts) {
            try {
                abort.close();
            } catch (Exception e) {
                LOG.debug("An abort failed", e);
            }
        }
    }

    @Override
    public void log(String line) {
        log.add(redactor.clean(line));
    }

    @Override
    public void progress(String text) {
        progress = redactor.clean(text);
    }

    @Override
    public void checkpoint(Results results) {
        checkpoint = results;
    }

    @Override
    public Registration onCancel(AutoCloseable abort) {
        aborts.add(abort);
        checkActive();
        return () -> aborts.remove(abort);
    }

    @Override
    public void checkActive() {
        lease.awaitValid();
    }

    @Override
    public void commit() {
        if (!committing) {
            committing = true;
            long asked = System.nanoTime();
            heartbeat.run();
            lease.awaitRenewalAfter(asked);
        }
        checkActive();
    }

    @Override
    public String newKey(String name) {
        String plain = name.replaceAll("[^A-Za-z0-9_.-]", "_");
        return "jobs/%s/%s-%d-%s"
                .formatted(
                        request.job().id(),
                        request.executionId(),
                        keys.incrementAndGet(),
                        plain.substring(Math.max(0, plain.length() - 100)));
    }

    @Override
    public Path scratch() {
        try {
            return Files.createDirectories(scratch);
        } catch (IOException e) {
            throw Failure.of(e);
        }
    }

    private synchronized void runOn(@Nullable Thread current) {
        thread = current;
    }

    private Setback explain(Throwable thrown) {
        Failure failure = Failure.of(thrown);
        if (failure.code().fault() == Fault.INTERNAL) {
            StringWriter trace = new StringWriter();
            thrown.printStackTrace(new PrintWriter(trace));
            LOG.error(redactor.clean(trace.toString()));
        }
        // An engine may quote a value of any size. Cutting it first could leave half a secret.
        String message = redactor.clean(failure.getMessage());
        return new Setback(
                failure.code().name(),
                failure.code().fault(),
                message.length() > LONGEST_MESSAGE ? message.substring(0, LONGEST_MESSAGE) + "..." : message);
    }
}
