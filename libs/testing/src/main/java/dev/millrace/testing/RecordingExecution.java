package dev.millrace.testing;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Results;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands in for the worker runtime when a test calls a stage directly. */
public final class RecordingExecution implements Execution {
    private final String id = UUID.randomUUID().toString();
    private final Path scratch;
    private final List<String> lines = new CopyOnWriteArrayList<>();
    private final Set<AutoCloseable> aborts = ConcurrentHashMap.newKeySet();
    private final AtomicInteger keys = new AtomicInteger();
    private volatile Results checkpoint = Results.NONE;
    private volatile Results checkpointAtCommit = Results.NONE;
    private volatile boolean cancelled;
    private volatile boolean committed;

    public RecordingExecution(Path temporaryFolder) {
        try {
            scratch = Files.createDirectories(temporaryFolder.resolve("scratch-" + id));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public List<String> lines() {
        return lines;
    }

    public Results lastCheckpoint() {
        return checkpoint;
    }

    /** What is certain to outlive a worker that dies after {@link #commit}. */
    public Results checkpointAtCommit() {
        return checkpointAtCommit;
    }

    public boolean committed() {
        return committed;
    }

    public void cancel() throws Exception {
        cancelled = true;
        for (AutoCloseable abort : aborts) {
            abort.close();
        }
    }

    @Override
    public void log(String line) {
        lines.add(line);
    }

    @Override
    public void progress(String text) {}

    @Override
    public void checkpoint(Results results) {
        checkpoint = results;
    }

    @Override
    public Registration onCancel(AutoCloseable abort) {
        checkActive();
        aborts.add(abort);
        return () -> aborts.remove(abort);
    }

    @Override
    public void checkActive() {
        if (cancelled && !committed) {
            throw new Failure(CommonError.STOPPED, "The job was cancelled");
        }
    }

    @Override
    public void commit() {
        checkActive();
        if (!committed) {
            checkpointAtCommit = checkpoint;
        }
        committed = true;
    }

    @Override
    public String newKey(String name) {
        return "jobs/test/" + id + "/" + keys.incrementAndGet() + "-" + name;
    }

    @Override
    public Path scratch() {
        return scratch;
    }
}
