package dev.millrace.publish.deliver;

import static java.util.stream.Collectors.toSet;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.publish.Target;
import dev.millrace.model.stage.Execution;
import dev.millrace.publish.PublishError;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.Prefixes;
import dev.millrace.store.ProgressStream;
import dev.millrace.store.Sha256;
import dev.millrace.store.StoreError;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The files that one folder is to get, with their manifest, and whether what is there already lets them in. */
final class Shipment {
    private static final String OTHER_WAYS = "put {{job.time}} into 'fileName', or set 'ifExists: replace'";

    private final Consignment consignment;
    private final TargetStore store;
    private final TargetFolder folder;
    private final Map<String, Parcel> byName;
    private final List<Parcel> guarded;
    private final List<Item> items = new ArrayList<>();

    /** Those of the names that matter which the folder held at first. */
    private Set<String> present = Set.of();

    /** What the folder's manifest lists that is still there, and would otherwise be in no manifest. */
    private List<Manifest.Listed> uncollected = List.of();

    /** A file or the manifest, under its final path. */
    record Item(String path, Receipt receipt, long rows, Supplier<String> sha256, ObjectStore.Content content) {
        /** If the worker dies while delivering, the next attempt knows the job's own files by this hash. */
        void announce() {
            receipt.sending(sha256.get());
        }
    }

    Shipment(Consignment consignment, Receipts all, TargetStore store, Execution execution) {
        this.consignment = consignment;
        this.store = store;
        folder = new TargetFolder(consignment);
        byName = folder.files();
        guarded = consignment.guarded();
        byName.forEach((name, parcel) -> items.add(new Item(
                folder.pathOf(name),
                all.of(parcel, consignment.index(), folder.locationOf(parcel)),
                parcel.rows(),
                parcel::sha256,
                out -> parcel.writeTo(new ProgressStream(
                        out,
                        execution,
                        "Sending %s to %s"
                                .formatted(parcel.name(), consignment.target().connection()))))));
        if (hasManifest()) {
            items.add(new Item(
                    folder.pathOf(Target.MANIFEST),
                    all.of(Target.MANIFEST, consignment.index(), folder.locationOf(Target.MANIFEST)),
                    0,
                    () -> Sha256.of(manifest()),
                    out -> out.write(manifest())));
        }
    }

    /** What no attempt has delivered yet, the manifest last. */
    List<Item> due() {
        return items.stream().filter(item -> !item.receipt().isDelivered()).toList();
    }

    /** Throws if a file would replace changes that nobody has collected. Gives the names there that begin in these ways. */
    Set<String> survey(ObjectStore files, String... prefixes) {
        List<String> wanted = new ArrayList<>(List.of(prefixes));
        wanted.addAll(guardedNames());
        if (hasManifest()) {
            wanted.add(Target.MANIFEST);
        }
        present = namesIn(files, wanted);
        requireCollected(files, present);
        if (hasManifest() && !guarded.isEmpty() && present.contains(Target.MANIFEST)) {
            List<Manifest.Listed> listed = store.ifAllowed(
                            () -> Manifest.listedIn(files, folder.pathOf(Target.MANIFEST)))
                    .orElse(List.of());
            Set<String> there = namesIn(
                    files,
                    listed.stream()
                            .map(Manifest.Listed::name)
                            .filter(Objects::nonNull)
                            .toList());
            uncollected = listed.stream()
                    .filter(file -> there.contains(file.name()) && !byName.containsKey(file.name()))
                    .toList();
        }
        return present.stream().filter(new Prefixes(List.of(prefixes))::match).collect(toSet());
    }

    /** Another subscription may have taken a name since the survey. */
    void requireStillFree(ObjectStore files) {
        if (mayMeetAnotherJob()) {
            Set<String> arrived = new HashSet<>(namesIn(files, guardedNames()));
            arrived.removeAll(present);
            requireCollected(files, arrived);
        }
    }

    /** An earlier manifest goes first, so that a manifest is never there beside files that it describes wrongly. */
    void withdrawManifest(ObjectStore files) {
        if (hasManifest() && present.contains(Target.MANIFEST) && uncollected.isEmpty()) {
            files.delete(folder.pathOf(Target.MANIFEST));
        }
    }

    private boolean hasManifest() {
        return consignment.target().hasManifest() && !byName.isEmpty();
    }

    private byte[] manifest() {
        return Manifest.of(consignment.request(), byName, uncollected).bytes();
    }

    private boolean mayMeetAnotherJob() {
        return !guarded.isEmpty() && !consignment.target().namesJobsApart();
    }

    private List<String> guardedNames() {
        return byName.keySet().stream()
                .filter(name -> guarded.contains(byName.get(name)))
                .toList();
    }

    /** A drop box may forbid listing, which matters only where changes could be overwritten. */
    private Set<String> namesIn(ObjectStore files, List<String> prefixes) {
        if (prefixes.isEmpty()) {
            return Set.of();
        }
        Optional<Set<String>> found = store.ifAllowed(() -> files.names(folder.path(), new Prefixes(prefixes)));
        if (found.isEmpty() && mayMeetAnotherJob()) {
            throw new Failure(
                    StoreError.ACCESS_DENIED,
                    "Its folder may not be listed, so there is no telling whether the last file was collected; allow that, "
                            + OTHER_WAYS);
        }
        return found.orElse(Set.of());
    }

    private void requireCollected(ObjectStore files, Set<String> taken) {
        Set<String> paths = guardedNames().stream()
                .filter(taken::contains)
                .map(folder::pathOf)
                .collect(toSet());
        for (Item item : due()) {
            if (paths.contains(item.path()) && !isOwn(files, item)) {
                throw new Failure(
                        PublishError.NOT_COLLECTED,
                        "%s is still there from another job, and replacing it would lose its rows; have it collected and retry, %s"
                                .formatted(item.receipt().report().location(), OTHER_WAYS));
            }
        }
    }

    /** Whether the file there is the one that an earlier attempt began to deliver. A direct upload may have been cut. */
    private boolean isOwn(ObjectStore files, Item item) {
        String begun = item.receipt().report().sha256();
        if (begun == null) {
            return false;
        }
        Target target = consignment.target();
        if (target.namesJobsApart() && target.writesDirectly()) {
            return true;
        }
        return store.ifAllowed(() -> {
                    try (InputStream there = files.read(item.path())) {
                        return target.writesDirectly()
                                ? Beginning.of(item.content(), there)
                                : Sha256.of(there).equals(begun);
                    } catch (IOException e) {
                        throw Failure.of(e);
                    }
                })
                .orElse(false);
    }
}
