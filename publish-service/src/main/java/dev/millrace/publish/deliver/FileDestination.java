package dev.millrace.publish.deliver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.publish.Target;
import dev.millrace.model.stage.Execution;
import dev.millrace.publish.PublishError;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.ProgressStream;
import dev.millrace.store.Sha256;
import dev.millrace.store.StoreError;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A folder of a file connection. Files are written under hidden names and then renamed, the manifest last. */
final class FileDestination implements Destination {
    private static final String OTHER_WAYS = "put {{job.time}} into 'fileName', or set 'ifExists: replace'";

    private final Consignment consignment;
    private final Execution execution;
    private final String connection;
    private final TargetFolder folder;
    private final Map<String, Parcel> byName;
    private final Supplier<ObjectStore> opener;

    /** Staged names start with a mark of the subscription, which runs one job at a time, and then one of the attempt. */
    private final String subscriptionMark;

    private final String attemptMark;

    /** By final name, the manifest last. */
    private final Map<String, Receipt> receipts = new LinkedHashMap<>();

    private final List<Parcel> guarded;

    /** In the order of delivery. */
    private final Deque<Staged> staged = new ArrayDeque<>();

    private @Nullable ObjectStore store;

    /** The names that the folder held before staging. */
    private Set<String> present = Set.of();

    private boolean withdrawsManifest;

    private record Staged(String path, String name, Receipt receipt, long rows, Supplier<String> sha256) {}

    FileDestination(Consignment consignment, Receipts all, Supplier<ObjectStore> opener, Execution execution) {
        this.consignment = consignment;
        this.opener = opener;
        this.execution = execution;
        connection = consignment.target().connection();
        folder = new TargetFolder(consignment);
        byName = folder.files();
        guarded = consignment.guarded();
        subscriptionMark =
                ".millrace-" + mark(consignment.request().plan().subscription().name()) + "-";
        attemptMark = subscriptionMark + mark(consignment.request().executionId()) + "-";
        byName.forEach(
                (name, parcel) -> receipts.put(name, all.of(parcel, consignment.index(), folder.locationOf(parcel))));
        if (consignment.target().hasManifest() && !byName.isEmpty()) {
            receipts.put(
                    Target.MANIFEST, all.of(Target.MANIFEST, consignment.index(), folder.locationOf(Target.MANIFEST)));
        }
    }

    @Override
    public boolean stages() {
        return true;
    }

    @Override
    public void stage() {
        if (receipts.values().stream().allMatch(Receipt::isDelivered)) {
            return;
        }
        use(files -> {
            present = namesIn(files);
            requireCollected(files, present);
            removeLeftovers(files);
            byName.forEach((name, parcel) -> stage(
                    files,
                    name,
                    parcel.rows(),
                    parcel::sha256,
                    out -> parcel.writeTo(new ProgressStream(
                            out, execution, "Sending %s to %s".formatted(parcel.name(), connection)))));
            if (consignment.target().hasManifest()) {
                List<Manifest.Listed> earlier = uncollected(files);
                withdrawsManifest = present.contains(Target.MANIFEST) && earlier.isEmpty();
                byte[] manifest =
                        Manifest.of(consignment.request(), byName, earlier).bytes();
                stage(files, Target.MANIFEST, 0, () -> Sha256.of(manifest), out -> out.write(manifest));
            }
        });
    }

    /** If the worker dies among the renames, the next attempt knows the job's own files by these hashes. */
    @Override
    public void announce() {
        staged.forEach(file -> file.receipt().sending(file.sha256().get()));
    }

    /** An earlier manifest goes first, so that a manifest is never there beside files that it describes wrongly. */
    @Override
    public void deliver() {
        if (staged.isEmpty()) {
            return;
        }
        use(files -> {
            if (mayMeetAnotherJob()) {
                // Another subscription may have taken a name while the bytes were sent.
                Set<String> arrived = new HashSet<>(namesIn(files));
                arrived.removeAll(present);
                requireCollected(files, arrived);
            }
            if (withdrawsManifest) {
                files.delete(folder.pathOf(Target.MANIFEST));
            }
            while (!staged.isEmpty()) {
                execution.checkActive();
                rename(files, staged.getFirst());
                staged.removeFirst();
            }
        });
    }

    @Override
    public void close() {
        if (store != null) {
            store.close();
        }
        if (staged.isEmpty()) {
            return;
        }
        staged.forEach(file -> file.receipt().notTaken());
        // A cancellation has closed the first session and interrupted this thread.
        boolean interrupted = Thread.interrupted();
        try (ObjectStore files = opener.get()) {
            staged.forEach(file -> files.delete(file.path()));
        } catch (Failure e) {
            execution.log("Staged files stay at '%s' until the next attempt: %s".formatted(connection, e.getMessage()));
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private boolean mayMeetAnotherJob() {
        return !guarded.isEmpty() && !consignment.target().namesJobsApart();
    }

    /** A drop box may forbid listing, which matters only where changes could be overwritten. */
    private Set<String> namesIn(ObjectStore files) {
        Optional<List<ObjectStore.Entry>> listed = ifAllowed(() -> files.list(folder.path()));
        if (listed.isEmpty() && mayMeetAnotherJob()) {
            throw new Failure(
                    StoreError.ACCESS_DENIED,
                    "Its folder may not be listed, so there is no telling whether the last file was collected; allow that, "
                            + OTHER_WAYS);
        }
        return listed.orElse(List.of()).stream().map(ObjectStore.Entry::name).collect(toSet());
    }

    private void requireCollected(ObjectStore files, Set<String> taken) {
        byName.forEach((name, parcel) -> {
            Receipt receipt = requireNonNull(receipts.get(name));
            if (guarded.contains(parcel)
                    && taken.contains(name)
                    && !receipt.isDelivered()
                    && !receipt.isOf(() -> files.read(folder.pathOf(name)))) {
                throw new Failure(
                        PublishError.NOT_COLLECTED,
                        "%s is still there from another job, and replacing it would lose its rows; have it collected and retry, %s"
                                .formatted(receipt.report().location(), OTHER_WAYS));
            }
        });
    }

    /** What the folder's manifest lists that is still there, and would otherwise be in no manifest. */
    private List<Manifest.Listed> uncollected(ObjectStore files) {
        if (guarded.isEmpty() || !present.contains(Target.MANIFEST)) {
            return List.of();
        }
        return ifAllowed(() -> Manifest.listedIn(files, folder.pathOf(Target.MANIFEST))).orElse(List.of()).stream()
                .filter(file -> present.contains(file.name()) && !byName.containsKey(file.name()))
                .toList();
    }

    private void removeLeftovers(ObjectStore files) {
        for (String name : present) {
            if (name.startsWith(subscriptionMark) && !name.startsWith(attemptMark)) {
                execution.checkActive();
                ifAllowed(() -> {
                    files.delete(folder.pathOf(name));
                    execution.log("Removed %s, which an earlier attempt left".formatted(folder.locationOf(name)));
                    return name;
                });
            }
        }
    }

    private <T> Optional<T> ifAllowed(Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (Failure e) {
            if (e.code() != StoreError.ACCESS_DENIED) {
                throw e;
            }
            execution.log("Going on at '%s' without a right: %s".formatted(connection, e.getMessage()));
            return Optional.empty();
        }
    }

    private void stage(
            ObjectStore files, String name, long rows, Supplier<String> sha256, ObjectStore.Content content) {
        Receipt receipt = requireNonNull(receipts.get(name));
        if (!receipt.isDelivered()) {
            String path = folder.pathOf(attemptMark + consignment.index() + "-" + staged.size() + ".part");
            files.write(path, out -> {
                staged.add(new Staged(path, name, receipt, rows, sha256));
                content.writeTo(out);
            });
        }
    }

    /** A rename that fails may have been done all the same: S3 copies first, and an answer can be lost. */
    private void rename(ObjectStore files, Staged file) {
        file.receipt().unanswered();
        files.move(file.path(), folder.pathOf(file.name()));
        file.receipt().taken(file.rows(), true);
    }

    private void use(Consumer<ObjectStore> work) {
        ObjectStore files = store == null ? opener.get() : store;
        store = files;
        try (Execution.Registration abort = execution.onCancel(files)) {
            work.accept(files);
        } catch (Failure e) {
            execution.checkActive();
            throw new Failure(e.code(), "Publishing to '%s' failed. %s".formatted(connection, e.getMessage()), e);
        }
    }

    private static String mark(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().substring(0, 8);
    }
}
