package dev.millrace.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.microprofile.health.HealthCheckResponse.Status;
import org.junit.jupiter.api.Test;

class PulseTest {
    private final AtomicLong now = new AtomicLong();
    private final Pulse pulse = new Pulse(Duration.ofSeconds(60), now::get);

    @Test
    void aServiceThatStopsSendingIsNotLive() {
        pass(61, () -> {});

        assertThat(pulse.beating().call().getStatus()).isEqualTo(Status.DOWN);
    }

    @Test
    void anOutageOfKafkaShowsButRestartsNothingEvenAsItEnds() {
        pass(600, pulse::tried);

        assertThat(pulse.kafka().call().getStatus()).isEqualTo(Status.DOWN);
        assertThat(pulse.beating().call().getStatus()).isEqualTo(Status.UP);
        assertThat(pulse.hasStalledSince(0)).isFalse();

        pass(30, pulse::taken);

        assertThat(pulse.kafka().call().getStatus()).isEqualTo(Status.UP);
        assertThat(pulse.hasStalledSince(0)).isFalse();
    }

    @Test
    void workThatStandsStillWhileKafkaIsUpHasStalled() {
        pass(61, pulse::taken);

        assertThat(pulse.hasStalledSince(0)).isTrue();
        assertThat(pulse.hasStalledSince(Duration.ofSeconds(2).toNanos())).isFalse();
    }

    private void pass(int seconds, Runnable eachSecond) {
        for (int second = 0; second < seconds; second++) {
            now.addAndGet(Duration.ofSeconds(1).toNanos());
            eachSecond.run();
        }
    }
}
