package dev.millrace.service;

import io.smallrye.health.api.Wellness;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;

/**
 * Every service sends a heartbeat or a tick each second. One that stops trying is stuck, and a restart helps. If it tries
 * and Kafka takes nothing, a restart does not.
 */
@Singleton
public final class Pulse {
    private static final Duration OUTAGE = Duration.ofSeconds(10);

    private final Duration stallLimit;
    private final LongSupplier nanos;
    private volatile long tried;
    private volatile long taken;
    private volatile long takenSince;

    @Inject
    Pulse(@ConfigProperty(name = "millrace.stall-limit") Duration stallLimit) {
        this(stallLimit, System::nanoTime);
    }

    Pulse(Duration stallLimit, LongSupplier nanos) {
        if (stallLimit.compareTo(OUTAGE) <= 0) {
            throw new IllegalArgumentException("MILLRACE_STALL_LIMIT must be more than 10s");
        }
        this.stallLimit = stallLimit;
        this.nanos = nanos;
        tried = taken = takenSince = nanos.getAsLong();
    }

    void tried() {
        tried = nanos.getAsLong();
    }

    void taken() {
        if (!reachesKafka()) {
            takenSince = nanos.getAsLong();
        }
        taken = nanos.getAsLong();
    }

    /** Whether work that Kafka drives, and that last advanced at that {@link System#nanoTime}, has had no excuse for too long. */
    public boolean hasStalledSince(long progress) {
        return reachesKafka() && isOlder(takenSince, stallLimit) && isOlder(progress, stallLimit);
    }

    @Produces
    @Singleton
    @Liveness
    HealthCheck beating() {
        return () -> HealthCheckResponse.named("Sending heartbeats")
                .status(!isOlder(tried, stallLimit))
                .build();
    }

    /** Not readiness, which would also take the API and lookups away while Kafka is down. */
    @Produces
    @Singleton
    @Wellness
    HealthCheck kafka() {
        return () -> HealthCheckResponse.named("Kafka takes messages")
                .status(reachesKafka())
                .build();
    }

    private boolean reachesKafka() {
        return !isOlder(taken, OUTAGE);
    }

    private boolean isOlder(long moment, Duration age) {
        return nanos.getAsLong() - moment > age.toNanos();
    }
}
