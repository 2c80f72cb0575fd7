package dev.millrace.config.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class LeasesTest {
    private static final List<Lifecycle.Attempt> STARTED =
            List.of(new Lifecycle.Attempt("run", "worker", Instant.EPOCH, true));

    private final Leases leases = new Leases(0);
    private long now;

    private int ticksUntilLost(List<Lifecycle.Attempt> attempts, Duration apart) {
        int ticks = 0;
        do {
            ticks++;
            now += apart.toNanos();
        } while (leases.tick(attempts, now).isEmpty());
        return ticks;
    }

    @Test
    void silenceIsCountedFromTheLastHeartbeat() {
        assertThat(ticksUntilLost(STARTED, Duration.ofSeconds(1))).isEqualTo(21);
        leases.hear("run");
        assertThat(ticksUntilLost(STARTED, Duration.ofSeconds(1))).isEqualTo(21);
    }

    @Test
    void aBacklogOfTicksDoesNotShortenALease() {
        assertThat(ticksUntilLost(STARTED, Duration.ofMillis(10))).isEqualTo(2001);
    }

    @Test
    void anOutageDoesNotUseUpALease() {
        assertThat(ticksUntilLost(STARTED, Duration.ofHours(1))).isEqualTo(11);
    }

    @Test
    void aRequestThatNobodyStartedIsGivenUpSooner() {
        assertThat(ticksUntilLost(
                        List.of(new Lifecycle.Attempt("run", "worker", Instant.EPOCH, false)), Duration.ofSeconds(1)))
                .isEqualTo(5);
    }
}
