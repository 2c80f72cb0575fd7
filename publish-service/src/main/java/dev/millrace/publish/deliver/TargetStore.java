package dev.millrace.publish.deliver;

import dev.millrace.connectors.Connectors;
import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Parallel;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.StoreError;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The session with one file destination. */
final class TargetStore implements AutoCloseable {
    private static final int CLEANING_SECONDS = 30;

    private final FileConnection connection;
    private final Connectors connectors;
    private final Execution execution;
    private @Nullable ObjectStore store;

    TargetStore(FileConnection connection, Connectors connectors, Execution execution) {
        this.connection = connection;
        this.connectors = connectors;
        this.execution = execution;
    }

    /** A cancellation aborts the work. */
    void use(Consumer<ObjectStore> work) {
        ObjectStore files = store == null ? connectors.open(connection) : store;
        store = files;
        try (Execution.Registration abort = execution.onCancel(files)) {
            work.accept(files);
        } catch (Failure e) {
            execution.checkActive();
            throw new Failure(
                    e.code(), "Publishing to '%s' failed. %s".formatted(connection.name(), e.getMessage()), e);
        }
    }

    /** Nothing if the user lacks the right, which the job can do without. */
    <T> Optional<T> ifAllowed(Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (Failure e) {
            if (!StoreError.isMissingRight(e)) {
                throw e;
            }
            execution.log("Going on at '%s' without a right: %s".formatted(connection.name(), e.getMessage()));
            return Optional.empty();
        }
    }

    /** False if the user lacks the right. */
    boolean attempt(Runnable work) {
        return ifAllowed(() -> {
                    work.run();
                    return true;
                })
                .isPresent();
    }

    /**
     * Uses a session and a thread of its own, since a cancellation closes the first session and interrupts the stage's
     * thread with every heartbeat. It never throws.
     */
    void cleanUp(Consumer<ObjectStore> work) {
        CompletableFuture.runAsync(
                        () -> {
                            try (ObjectStore files = connectors.open(connection)) {
                                work.accept(files);
                            }
                        },
                        task -> Parallel.daemons("clean-up").newThread(task).start())
                .orTimeout(CLEANING_SECONDS, TimeUnit.SECONDS)
                .exceptionally(thrown -> {
                    execution.log("Staged files stay at '%s' until the next attempt or job: %s"
                            .formatted(
                                    connection.name(),
                                    thrown instanceof TimeoutException
                                            ? "it does not answer"
                                            : Failure.of(thrown).getMessage()));
                    return null;
                })
                .join();
    }

    @Override
    public void close() {
        if (store != null) {
            store.close();
        }
    }
}
