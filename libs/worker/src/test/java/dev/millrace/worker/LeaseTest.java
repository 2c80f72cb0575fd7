package dev.millrace.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.message.StageEvent;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class LeaseTest {
    private final AtomicLong now = new AtomicLong();
    private final Lease lease = new Lease(now::get, 0L);

    @Test
    void aRequestThatLayUnreadWaitsForAnAnswerThatKnowsOfIt() {
        now.set(StageEvent.UNSTARTED_LEASE.toNanos());
        Lease late = new Lease(now::get, 0L);
        late.renew(now.get() - 1);
        CompletableFuture<Void> check = CompletableFuture.runAsync(late::awaitValid);
        assertThatThrownBy(() -> check.get(100, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
        late.renew(now.incrementAndGet());
        assertThat(check).succeedsWithin(Duration.ofSeconds(10));
    }

    private CompletableFuture<Void> checkAfterALongFreeze() {
        now.set(StageEvent.LEASE.toNanos());
        CompletableFuture<Void> check = CompletableFuture.runAsync(lease::awaitValid);
        lease.renew(1);
        assertThatThrownBy(() -> check.get(100, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
        return check;
    }

    @Test
    void aLapsedLeaseHoldsTheStageUntilAFreshHeartbeatIsAnswered() {
        CompletableFuture<Void> check = checkAfterALongFreeze();
        lease.renew(now.get());
        assertThat(check).succeedsWithin(Duration.ofSeconds(10));
    }

    @Test
    void aRevokedLeaseStopsTheStage() {
        CompletableFuture<Void> check = checkAfterALongFreeze();
        lease.revoke();
        assertThat(check)
                .failsWithin(Duration.ofSeconds(10))
                .withThrowableThat()
                .withMessageContaining("stopped");
    }
}
