package dev.millrace.publish.deliver;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Execution;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.StoreError;
import java.nio.file.FileSystemException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/** A folder of a file connection. Files are written under hidden names and then renamed, the manifest last. */
final class StagedDestination implements Destination {
    private static final String DROP_BOX =
            ". For a drop box that allows no rename, list or delete, set 'direct: true' on the destination";

    private final Shipment shipment;
    private final TargetStore store;
    private final Leftovers leftovers;
    private final Execution execution;

    /** Those that the server may hold, in the order of delivery. */
    private final Deque<Staged> staged = new ArrayDeque<>();

    private record Staged(String path, Shipment.Item item) {}

    StagedDestination(Shipment shipment, TargetStore store, Leftovers leftovers, Execution execution) {
        this.shipment = shipment;
        this.store = store;
        this.leftovers = leftovers;
        this.execution = execution;
    }

    @Override
    public Turn turn() {
        return Turn.RENAMES;
    }

    @Override
    public void stage() {
        List<Shipment.Item> due = shipment.due();
        if (due.isEmpty()) {
            return;
        }
        store.use(files -> {
            leftovers.removeEarlier(files, shipment.survey(files, leftovers.subscriptionMark()));
            List<String> paths = leftovers.reserve(due.size());
            for (Shipment.Item item : due) {
                Staged file = new Staged(paths.get(staged.size()), item);
                staged.add(file);
                hinting(StoreError::isMissingRight, () -> files.write(file.path(), item.content()));
            }
        });
    }

    @Override
    public void announce() {
        staged.forEach(file -> file.item().announce());
    }

    @Override
    public void deliver() {
        if (staged.isEmpty()) {
            return;
        }
        store.use(files -> {
            shipment.requireStillFree(files);
            hinting(StoreError::isMissingRight, () -> shipment.withdrawManifest(files));
            while (!staged.isEmpty()) {
                execution.checkActive();
                rename(files, staged.getFirst());
                staged.removeFirst();
            }
        });
        leftovers.release();
    }

    @Override
    public void close() {
        store.close();
        if (!staged.isEmpty()) {
            staged.forEach(file -> file.item().receipt().notTaken());
            store.cleanUp(files -> {
                staged.forEach(file -> withdraw(files, file));
                leftovers.release();
            });
        }
    }

    /** A rename that fails may have been done all the same: S3 copies first, and an answer can be lost. */
    private void rename(ObjectStore files, Staged file) {
        Shipment.Item item = file.item();
        item.receipt().unanswered();
        // Many servers refuse a rename with the status that they give any failure.
        hinting(
                failure -> StoreError.isMissingRight(failure) || failure.getCause() instanceof FileSystemException,
                () -> files.move(file.path(), item.path()));
        item.receipt().taken(item.rows(), true);
    }

    /** A copy that may not be deleted is emptied, so that no data stays under a name that nobody sees. */
    private void withdraw(ObjectStore files, Staged file) {
        if (!store.attempt(() -> files.delete(file.path()))) {
            store.attempt(() -> files.write(file.path(), out -> {}));
        }
    }

    private static void hinting(Predicate<Failure> suspect, Runnable work) {
        try {
            work.run();
        } catch (Failure e) {
            throw suspect.test(e) ? new Failure(e.code(), e.getMessage() + DROP_BOX, e) : e;
        }
    }
}
