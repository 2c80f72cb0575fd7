package dev.millrace.transform.child;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Parallel;
import dev.millrace.sql.duckdb.DuckErrors;
import dev.millrace.store.Datasets;
import dev.millrace.store.NeedlessQuotes;
import dev.millrace.transform.TransformError;
import dev.millrace.transform.limit.QueryLimits;
import dev.millrace.transform.limit.Watch;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** One job's use of a child process. The process is killed when the job is cancelled or passes a limit. */
public final class ChildSession implements AutoCloseable {
    /** What the JVM needs, and what an engine allocates without counting it. */
    private static final long MEMORY_OVERHEAD = 512L << 20;

    private static final int PARTS_AT_ONCE = 4;
    private static final Executor CALLERS = Executors.newCachedThreadPool(Parallel.daemons("engine"));
    /** The exit statuses after SIGHUP, SIGINT and SIGTERM, which are no fault of the query. */
    private static final Set<Integer> ASKED_TO_END = Set.of(129, 130, 143);

    private final ChildPool pool;
    private final Child child;
    private final ChildProgram program;
    private final QueryLimits limits;
    private final Datasets datasets;
    private final Execution execution;
    private final Watch watch;
    private final AtomicInteger files = new AtomicInteger();
    private volatile Runnable resultCheck = () -> {};

    ChildSession(
            ChildPool pool,
            Child child,
            ChildProgram program,
            QueryLimits limits,
            Datasets datasets,
            Execution execution) {
        this.datasets = datasets;
        this.execution = execution;
        this.pool = pool;
        this.child = child;
        this.program = program;
        this.limits = limits;
        watch = new Watch(execution, limits, this::checkLimits, child::kill);
    }

    /** An unused name for a file that the engine may read. */
    public Path newInput() {
        return child.folder().inputs().resolve(files.incrementAndGet() + ".csv");
    }

    /** Puts a dataset's parts within the engine's reach, side by side. */
    public List<Path> give(Dataset dataset) {
        return Parallel.map(
                dataset.parts(), PARTS_AT_ONCE, part -> link(datasets.localFile(part, execution.scratch())));
    }

    private Path link(Path file) throws IOException {
        Path input = newInput();
        try {
            return Files.createLink(input, file);
        } catch (FileSystemException | UnsupportedOperationException noLinks) {
            return Files.copy(file, input);
        }
    }

    /**
     * Stores the rows that the engine writes to a file, while it does so.
     *
     * @param sizeCheck is told the file's size while it grows, and may throw
     * @param writer has the engine write the file from start to end, and gives the number of rows. It may quote more cells than need it
     */
    public Part take(LongConsumer sizeCheck, ToLongFunction<Path> writer) {
        Path result = child.folder().work().resolve(files.incrementAndGet() + ".csv");
        resultCheck = () -> sizeCheck.accept(result.toFile().length());
        CompletableFuture<Long> rows = CompletableFuture.supplyAsync(
                () -> {
                    long count = writer.applyAsLong(result);
                    checkLimits();
                    return count;
                },
                CALLERS);
        try {
            return datasets.writePart(execution.newKey("rows.csv"), out -> {
                NeedlessQuotes.copyWithout(() -> new GrowingFile(result, rows), out);
                Files.delete(result);
                return rows.join();
            });
        } finally {
            if (!rows.isDone()) {
                // Storing has failed or was stopped, and the engine must not write on into another job's session.
                child.kill();
                rows.exceptionally(killed -> 0L).join();
            }
        }
    }

    public List<List<@Nullable String>> call(String... request) {
        Child.Reply reply;
        try {
            child.send(List.of(request));
            reply = child.receive();
        } catch (IOException e) {
            watch.check();
            throw death(e);
        }
        return switch (reply.outcome()) {
            case DONE -> reply.rows();
            case REFUSED -> throw new Failure(TransformError.QUERY_FAILED, reply.reason());
            case UNKNOWN_COLUMN -> throw new Failure(CommonError.UNKNOWN_COLUMN, reply.reason());
            case OUT_OF_MEMORY -> throw limits.outOfMemory(program.whenOutOfMemory());
            case OUT_OF_DISK -> throw limits.outOfDisk();
            case DISK_FAILED -> throw DuckErrors.ofTheDisk(reply.reason());
        };
    }

    /** Throws if the session has been stopped. */
    public void check() {
        watch.check();
    }

    private Failure death(IOException cause) {
        int status = child.end();
        if (ASKED_TO_END.contains(status)) {
            return new Failure(CommonError.UNAVAILABLE, "The %s engine was shut down".formatted(program.name()), cause);
        }
        return status == ChildLoop.OUT_OF_MEMORY_STATUS
                ? limits.outOfMemory(program.whenOutOfMemory())
                : new Failure(
                        TransformError.ENGINE_CRASHED,
                        "The %s engine ended with status %d (%s); retry the job, or run the query on another engine"
                                .formatted(program.name(), status, child.lastWords()),
                        cause);
    }

    private void checkLimits() {
        resultCheck.run();
        limits.checkDisk(
                child.folder().bytesWritten(), Optional.of(child.folder().work()));
        if (child.memoryInUse() > limits.memory() + limits.memory() / 4 + MEMORY_OVERHEAD) {
            throw limits.outOfMemory(program.whenOutOfMemory());
        }
    }

    @Override
    public void close() {
        watch.close();
        pool.release(child);
    }
}
