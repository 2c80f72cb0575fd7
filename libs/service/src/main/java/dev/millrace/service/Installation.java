package dev.millrace.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Parallel;
import dev.millrace.store.ObjectStore;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Tells this installation from others on the same Kafka cluster. Its name is a setting. Its id follows from a mark that
 * config-service leaves in the store, and from where and when that was written, so a copy of the store has another id.
 */
@Singleton
public final class Installation {
    private static final Logger LOG = Logger.getLogger(Installation.class);
    private static final String MARK = "installation";

    private final String name;
    private final ObjectStore store;
    private final String bucket;
    private final ScheduledExecutorService reader =
            Executors.newSingleThreadScheduledExecutor(Parallel.daemons("installation"));

    /** A mark that is touched gives a new id, which the services do not all learn at the same moment. */
    private final Set<String> ownIds = ConcurrentHashMap.newKeySet();

    private volatile @Nullable String id;
    private final Set<String> lookedFor = ConcurrentHashMap.newKeySet();

    Installation(
            @ConfigProperty(name = "millrace.installation") String name,
            ObjectStore store,
            @ConfigProperty(name = "millrace.store.bucket") Optional<String> bucket) {
        if (!name.matches("[A-Za-z0-9][A-Za-z0-9._-]{0,99}")) {
            throw new IllegalArgumentException(
                    "MILLRACE_INSTALLATION is '%s'; it starts the names of topics, so use up to 100 letters, digits, dots, dashes and underscores, with a letter or digit first"
                            .formatted(name));
        }
        this.name = name;
        this.store = store;
        this.bucket = bucket.orElse("");
    }

    /** The full name of a topic or a consumer group. */
    public String named(String suffix) {
        return name + "." + suffix;
    }

    /** Empty until config-service has marked the store, and this service has read the mark. */
    public Optional<String> id() {
        return Optional.ofNullable(id);
    }

    /** Another service may have seen first that the mark was touched, so an unknown id makes it look again, once. */
    boolean owns(String senderId) {
        if (!ownIds.contains(senderId) && id != null && !lookedFor.contains(senderId)) {
            read();
            lookedFor.add(senderId);
        }
        return ownIds.contains(senderId);
    }

    /** Marks the store as belonging to that control database, unless it belongs to another. */
    public void claim(String controlDatabase) {
        if (store.stat(MARK).isEmpty()) {
            store.replace(MARK, out -> out.write(controlDatabase.getBytes(UTF_8)));
        }
        if (!mark().equals(controlDatabase)) {
            throw new Failure(
                    CommonError.CONFLICT,
                    "The store belongs to another control database. Give this installation a folder or bucket of its own. If the other one is gone, delete the file '%s' at the top of the store"
                            .formatted(MARK));
        }
        read();
    }

    void start(@Observes StartupEvent event) {
        keepReading(0);
    }

    void stop(@Observes ShutdownEvent event) {
        reader.shutdownNow();
    }

    private void keepReading(int round) {
        try {
            read();
        } catch (Failure e) {
            LOG.debug("The next round reads the store again", e);
        }
        if (id == null && round % 120 == 60) {
            LOG.warnf(
                    "This service takes no work, since it can't read '%s' in its store. Start config-service, and give both the same MILLRACE_STORE_* settings",
                    MARK);
        }
        var unused = reader.schedule(() -> keepReading(round + 1), id == null ? 500 : 5000, TimeUnit.MILLISECONDS);
    }

    synchronized void read() {
        store.stat(MARK).ifPresent(entry -> {
            String current = UUID.nameUUIDFromBytes((mark() + bucket + writtenAt(entry)).getBytes(UTF_8))
                    .toString();
            if (ownIds.add(current)) {
                LOG.infof("This is installation %s, with the id %s", name, current);
            }
            id = current;
        });
    }

    /** A copy of a file may keep its modification time, but never the time of its last change of status. */
    private String writtenAt(ObjectStore.Entry entry) {
        try {
            Optional<Path> file = store.localFile(MARK);
            return String.valueOf(file.isPresent() ? Files.getAttribute(file.get(), "unix:ctime") : entry.modified());
        } catch (IOException e) {
            throw Failure.of(e);
        }
    }

    private String mark() {
        try (InputStream in = store.read(MARK)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw Failure.of(e);
        }
    }
}
