package dev.millrace.store;

import dev.millrace.model.failure.Failure;
import io.minio.credentials.Credentials;
import io.minio.credentials.Provider;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Keeps temporary credentials, and gets new ones when half their time is over. The library waits for their last ten
 * seconds, which a slow clock or a short outage of the token service would outlast.
 */
final class Renewed implements Provider {
    private final Provider source;
    private final Clock clock;
    private @Nullable Credentials current;
    private Instant due = Instant.MIN;

    Renewed(Provider source, Clock clock) {
        this.source = source;
        this.clock = clock;
    }

    @Override
    public synchronized Credentials fetch() {
        if (current != null && clock.instant().isBefore(due)) {
            return current;
        }
        try {
            current = source.fetch();
        } catch (Failure e) {
            if (current == null
                    || !clock.instant().isBefore(current.expiration().toInstant())) {
                throw e;
            }
        }
        Instant now = clock.instant();
        due = now.plus(Duration.between(now, current.expiration().toInstant()).dividedBy(2));
        return current;
    }
}
