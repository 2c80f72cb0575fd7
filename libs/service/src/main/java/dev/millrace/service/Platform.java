package dev.millrace.service;

import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.json.Json;
import dev.millrace.model.secret.Keyring;
import dev.millrace.model.secret.Secret;
import dev.millrace.store.Bucket;
import dev.millrace.store.Datasets;
import dev.millrace.store.FolderStore;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.Outbound;
import dev.millrace.store.OutboundProxy;
import dev.millrace.store.S3Login;
import dev.millrace.store.S3Store;
import dev.millrace.store.S3Writes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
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

    /** The store may be the first to call out, and every service needs it before it takes any work. */
    @Produces
    @Singleton
    ObjectStore store(StoreSettings settings, ProxySettings proxy) {
        Outbound.use(proxy.url()
                .map(url -> checked(
                        "MILLRACE_PROXY_",
                        () -> new OutboundProxy(
                                url,
                                proxy.user().orElse(null),
                                proxy.password().map(Secret::new).orElse(null),
                                proxy.except()))));
        if (settings.bucket().isEmpty() && settings.endpoint().isEmpty()) {
            return new FolderStore(Path.of(setting(settings.folder(), "FOLDER")));
        }
        S3Store store = checked("MILLRACE_STORE_", () -> new S3Store(bucket(settings)));
        store.createBucketIfMissing();
        return store;
    }

    @Produces
    @Singleton
    Datasets datasets(ObjectStore store) {
        return new Datasets(store);
    }

    private static Bucket bucket(StoreSettings settings) {
        if (settings.identity().isEmpty()) {
            setting(settings.accessKey(), "ACCESS_KEY");
            setting(settings.secretKey(), "SECRET_KEY");
        }
        return new Bucket(
                settings.endpoint().orElse(null),
                settings.region(),
                setting(settings.bucket(), "BUCKET"),
                new S3Login(
                        settings.accessKey().orElse(null),
                        settings.secretKey().map(Secret::new).orElse(null),
                        settings.sessionToken().map(Secret::new).orElse(null),
                        settings.identity().orElse(null),
                        settings.roleArn().orElse(null),
                        settings.externalId().orElse(null),
                        settings.stsEndpoint().orElse(null)),
                new S3Writes(
                        settings.encryption().orElse(null),
                        settings.kmsKey().orElse(null),
                        settings.acl().orElse(null)));
    }

    private static <T> T checked(String prefix, Supplier<T> fromSettings) {
        try {
            return fromSettings.get();
        } catch (InvalidDefinition e) {
            throw new IllegalStateException(
                    "The settings that start with %s are wrong: %s".formatted(prefix, e.getMessage()));
        }
    }

    private static String setting(Optional<String> value, String suffix) {
        return value.orElseThrow(() -> new IllegalStateException("MILLRACE_STORE_" + suffix
                + " is not set; the store needs a folder, or a bucket and its keys or MILLRACE_STORE_IDENTITY"));
    }
}
