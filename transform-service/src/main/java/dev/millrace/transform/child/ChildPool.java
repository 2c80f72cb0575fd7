package dev.millrace.transform.child;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Execution;
import dev.millrace.store.Datasets;
import dev.millrace.transform.limit.QueryLimits;
import dev.millrace.worker.Scratch;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Keeps child processes of one engine warm. It grows with demand, and shrinks to one when they stand idle. */
public final class ChildPool implements AutoCloseable {
    private static final Executor AFTER_A_MINUTE = CompletableFuture.delayedExecutor(1, TimeUnit.MINUTES);

    private final ChildProgram program;
    private final QueryLimits limits;
    private final Datasets datasets;
    private final Path root;
    /** The last one used comes first. Each owes one reply, which says that it is ready. */
    private final Deque<Idle> idle = new ArrayDeque<>();

    private boolean closed;

    /** {@code since} tells a child's idle spells apart, so that the timer of an earlier one does not end it. */
    private record Idle(Child child, long since) {}

    public ChildPool(ChildProgram program, QueryLimits limits, Datasets datasets, Path scratch) {
        this.datasets = datasets;
        this.program = program;
        this.limits = limits;
        root = scratch.toAbsolutePath().resolve("engines");
    }

    /** Clears away what killed workers left behind, and starts a child ahead of the first query. */
    public void warmUp() {
        Scratch.sweep(root, name -> name.startsWith(prefix()));
        keep(start());
    }

    public ChildSession open(Execution execution) {
        execution.checkActive();
        Child child = take();
        try {
            return new ChildSession(this, child, program, limits, datasets, execution);
        } catch (Failure cancelledMeanwhile) {
            release(child);
            throw cancelledMeanwhile;
        }
    }

    private Child take() {
        while (true) {
            Idle warm = poll();
            Child child = warm == null ? start() : warm.child();
            try {
                child.receive();
                if (child.isAlive()) {
                    return child;
                }
                throw new EOFException();
            } catch (IOException e) {
                String lastWords = child.lastWords();
                child.discard();
                if (warm == null) {
                    throw cannotStart(lastWords, e);
                }
            }
        }
    }

    /** The child forgets the session in its own time. One that has died is replaced. */
    void release(Child child) {
        try {
            if (!child.isAlive()) {
                throw new EOFException();
            }
            child.send(List.of());
            keep(child);
        } catch (IOException dead) {
            child.discard();
            replace();
        }
    }

    private synchronized @Nullable Idle poll() {
        return idle.pollFirst();
    }

    private synchronized void replace() {
        if (idle.isEmpty() && !closed) {
            keep(start());
        }
    }

    private synchronized void keep(Child child) {
        if (closed) {
            child.discard();
            return;
        }
        Idle entry = new Idle(child, System.nanoTime());
        idle.addFirst(entry);
        AFTER_A_MINUTE.execute(() -> retire(entry));
    }

    private synchronized void retire(Idle entry) {
        if (idle.size() > 1 && idle.remove(entry)) {
            entry.child().discard();
        }
    }

    private Child start() {
        try {
            Path home = Files.createTempDirectory(Files.createDirectories(root), prefix())
                    .toRealPath();
            return new Child(program, new ChildFolder(home), limits);
        } catch (IOException e) {
            throw cannotStart(e.toString(), e);
        }
    }

    private String prefix() {
        return ProcessHandle.current().pid() + "-" + program.name() + "-";
    }

    private Failure cannotStart(String reason, IOException cause) {
        return new Failure(
                CommonError.UNAVAILABLE, "The %s engine could not start: %s".formatted(program.name(), reason), cause);
    }

    @Override
    public synchronized void close() {
        closed = true;
        idle.forEach(entry -> entry.child().discard());
        idle.clear();
    }
}
