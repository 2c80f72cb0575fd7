package dev.millrace.service;

import dev.millrace.model.json.Json;
import dev.millrace.model.secret.Keyring;
import dev.millrace.model.secret.Secret;
import dev.millrace.store.Bucket;
import dev.millrace.store.Datasets;
import dev.millrace.store.FolderStore;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.S3Store;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** The beans that every service has. */
final class Platform {
    @Produces
    @Singleton
    Clock clock() {
        return Clock.tick(Clock.systemUTC(), Duration.ofMillis(1));
    }

    @Produces
    @Singleton
    Keyring keyring(@ConfigProperty(name = "millrace.keys") List<String> keys) {
        return new Keyring(keys);
    }

    /** The JSON of everything that is stored or sent: secrets are encrypted. */
    @Produces
    @Singleton
    Json sealedJson(Keyring keys) {
        return Json.sealed(keys);
    }

    @Produces
    @Singleton
    ObjectStore store(StoreSettings settings) {
        if (settings.bucket().isEmpty() && settings.endpoint().isEmpty()) {
            return new FolderStore(Path.of(setting(settings.folder(), "FOLDER")));
        }
        S3Store store = new S3Store(new Bucket(
                settings.endpoint().orElse(null),
                settings.region(),
                setting(settings.bucket(), "BUCKET"),
                setting(settings.accessKey(), "ACCESS_KEY"),
                new Secret(setting(settings.secretKey(), "SECRET_KEY"))));
        store.createBucketIfMissing();
        return store;
    }

    @Produces
    @Singleton
    Datasets datasets(ObjectStore store) {
        return new Datasets(store);
    }

    private static String setting(Optional<String> value, String suffix) {
        return value.orElseThrow(() -> new IllegalStateException(
                "MILLRACE_STORE_" + suffix + " is not set; the store needs a folder, or a bucket and its keys"));
    }
}
