package dev.millrace.worker;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.message.StageEvent;
import java.util.function.LongSupplier;

/**
 * An execution's right to go on. Once it has lapsed, config-service may have given the stage to another worker, so the
 * execution waits until it hears either way. Times are this JVM's {@link System#nanoTime}.
 */
final class Lease {
    /** Shorter than config-service's count, which leaves time for the act that follows a check. */
    private static final long NANOS = StageEvent.LEASE.minusSeconds(5).toNanos();

    private final LongSupplier clock;
    private long renewed;
    private boolean revoked;

    Lease(LongSupplier clock) {
        this.clock = clock;
        renewed = clock.getAsLong();
    }

    synchronized void renew(long stamp) {
        renewed = Math.max(renewed, stamp);
        notifyAll();
    }

    synchronized void revoke() {
        revoked = true;
        notifyAll();
    }

    synchronized void awaitValid() {
        awaitRenewalAfter(clock.getAsLong() - NANOS);
    }

    /** Returns once a heartbeat that was sent after {@code stamp} has been answered. */
    synchronized void awaitRenewalAfter(long stamp) {
        try {
            while (!revoked && renewed <= stamp) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw stopped();
        }
        if (revoked) {
            throw stopped();
        }
    }

    private static Failure stopped() {
        return new Failure(CommonError.STOPPED, "The stage was stopped");
    }
}
