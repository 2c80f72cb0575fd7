package dev.millrace.worker;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.message.StageEvent;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * An execution's right to go on. Once it has lapsed, config-service may have given the stage to another worker, so the
 * execution waits until it hears either way. Times are this JVM's {@link System#nanoTime}.
 */
final class Lease {
    /** Shorter than config-service's count, which leaves time for the act that follows a check. */
    private static final long NANOS = StageEvent.LEASE.minusSeconds(5).toNanos();

    private static final long FIRST_NANOS =
            StageEvent.UNSTARTED_LEASE.minusSeconds(1).toNanos();

    private final LongSupplier clock;
    private final long begun;
    private long renewed;
    private boolean revoked;

    /** A request may have lain unread for long, so the first lease runs from the stamp in it, and not from now. */
    Lease(LongSupplier clock, @Nullable Long stamp) {
        this.clock = clock;
        begun = clock.getAsLong();
        renewed = (stamp == null ? begun : stamp + FIRST_NANOS) - NANOS;
    }

    /** A heartbeat from before the execution began did not list it, so its answer says nothing of it. */
    synchronized void renew(long stamp) {
        if (stamp > begun) {
            renewed = Math.max(renewed, stamp);
            notifyAll();
        }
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
