package dev.millrace.publish.deliver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.model.connection.RelativePath;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.Mode;
import dev.millrace.model.json.Json;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.publish.Target;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.JobContext;
import dev.millrace.publish.PublishError;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.ProgressStream;
import dev.millrace.store.StoreError;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A folder of a file connection. Files are written under hidden names and then renamed, the manifest last. */
final class FileDestination implements Destination {
    private final Consignment consignment;
    private final Execution execution;
    private final String connection;
    private final String folder;
    private final Map<String, Parcel> byName = new LinkedHashMap<>();
    private final Supplier<ObjectStore> opener;

    /** Staged names start with a mark of the subscription, which runs one job at a time, and then one of the attempt. */
    private final String subscriptionMark;

    private final String attemptMark;

    /** The final name of each staged file, in the order of delivery. */
    private final Map<String, String> staged = new LinkedHashMap<>();

    private @Nullable ObjectStore store;
    private boolean replacesManifest;

    private record Manifest(String subscription, String jobId, Instant createdAt, Mode mode, List<Listed> files) {}

    private record Listed(String name, long rows, long bytes, String sha256) {}

    FileDestination(Consignment consignment, Supplier<ObjectStore> opener, Execution execution) {
        this.consignment = consignment;
        this.opener = opener;
        this.execution = execution;
        connection = consignment.target().connection();
        folder = folder(consignment.parameters());
        subscriptionMark =
                ".millrace-" + mark(consignment.request().plan().subscription().name()) + "-";
        attemptMark = subscriptionMark + mark(consignment.request().executionId()) + "-";
        for (Parcel parcel : consignment.parcels()) {
            String name = name(parcel, consignment.parametersFor(parcel));
            if (byName.put(name, parcel) != null
                    || (consignment.target().hasManifest() && name.equals(Target.MANIFEST))) {
                throw new Failure(
                        PublishError.FILE_NAME_CLASH,
                        "Two files would be called '%s' at '%s'; give the destination a 'fileName' that holds {{dataset}} and is not %s"
                                .formatted(name, connection, Target.MANIFEST));
            }
        }
    }

    @Override
    public boolean stages() {
        return true;
    }

    @Override
    public void stage() {
        if (byName.isEmpty()) {
            return;
        }
        use(files -> {
            removeLeftovers(files);
            byName.forEach((name, parcel) -> stage(
                    files,
                    name,
                    out -> parcel.writeTo(new ProgressStream(
                            out, execution, "Sending %s to %s".formatted(parcel.name(), connection)))));
            if (consignment.target().hasManifest()) {
                byte[] manifest = manifest();
                stage(files, Target.MANIFEST, out -> out.write(manifest));
            }
        });
    }

    /** An earlier manifest goes first, so that a manifest is never there beside files that it doesn't describe. */
    @Override
    public void deliver() {
        if (byName.isEmpty()) {
            return;
        }
        use(files -> {
            if (replacesManifest) {
                files.delete(pathOf(Target.MANIFEST));
            }
            for (Map.Entry<String, String> file : List.copyOf(staged.entrySet())) {
                execution.checkActive();
                files.move(file.getKey(), pathOf(file.getValue()));
                staged.remove(file.getKey());
            }
        });
    }

    @Override
    public Optional<String> locationOf(Parcel parcel) {
        return Optional.of(parcel).filter(byName::containsValue).map(sent -> {
            Parameters masked = consignment.parametersFor(sent).masked();
            return connection + ":" + RelativePath.join(folder(masked), name(sent, masked));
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
        // A cancellation has closed the first session and interrupted this thread.
        boolean interrupted = Thread.interrupted();
        try (ObjectStore files = opener.get()) {
            staged.keySet().forEach(files::delete);
        } catch (Failure e) {
            execution.log("Staged files stay at '%s' until the next attempt: %s".formatted(connection, e.getMessage()));
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void removeLeftovers(ObjectStore files) {
        try {
            for (ObjectStore.Entry entry : files.list(folder)) {
                replacesManifest |=
                        consignment.target().hasManifest() && entry.name().equals(Target.MANIFEST);
                if (entry.name().startsWith(subscriptionMark) && !entry.name().startsWith(attemptMark)) {
                    execution.checkActive();
                    files.delete(entry.key());
                    execution.log("Removed %s:%s, which an earlier attempt left".formatted(connection, entry.key()));
                }
            }
        } catch (Failure e) {
            if (e.code() != StoreError.ACCESS_DENIED) {
                throw e;
            }
            execution.log("Can't clear leftovers at '%s': %s".formatted(connection, e.getMessage()));
        }
    }

    private void stage(ObjectStore files, String name, ObjectStore.Content content) {
        String path = pathOf(attemptMark + consignment.index() + "-" + staged.size() + ".part");
        files.write(path, out -> {
            staged.put(path, name);
            content.writeTo(out);
        });
    }

    private byte[] manifest() {
        JobContext job = consignment.request().job();
        List<Listed> files = byName.entrySet().stream()
                .map(file -> new Listed(
                        file.getKey(),
                        file.getValue().rows(),
                        file.getValue().bytes(),
                        file.getValue().sha256()))
                .toList();
        Manifest manifest = new Manifest(
                consignment.request().plan().subscription().name(), job.id(), job.createdAt(), job.mode(), files);
        return (Json.PUBLIC.tree(manifest).toPrettyString() + "\n").getBytes(UTF_8);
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

    private String folder(Parameters parameters) {
        return RelativePath.require(parameters.fill(consignment.target().pathTemplate(), UnaryOperator.identity()));
    }

    private String name(Parcel parcel, Parameters parameters) {
        String template = consignment.target().fileName();
        String name = template == null ? parcel.name() : parameters.fill(template, UnaryOperator.identity());
        if (name.contains("/") || RelativePath.require(name).isEmpty()) {
            throw new Failure(
                    CommonError.INVALID_PATH,
                    "'%s' can't be a file name at '%s'; check 'fileName' and its parameters, and put folders in 'path'"
                            .formatted(name, connection));
        }
        return name;
    }

    private String pathOf(String name) {
        return RelativePath.join(folder, name);
    }

    private static String mark(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().substring(0, 8);
    }
}
