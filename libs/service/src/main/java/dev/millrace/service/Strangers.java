package dev.millrace.service;

import static java.util.Objects.requireNonNullElse;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.inject.Singleton;
import java.time.Duration;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Tells the operator of other installations' messages. They come several times a second, so the log gets one a minute. */
@Singleton
final class Strangers {
    private static final Logger LOG = Logger.getLogger(Strangers.class);
    private static final long QUIET_NANOS = Duration.ofMinutes(1).toNanos();

    private final Installation installation;
    private final Counter count;
    private long toldAt = System.nanoTime() - QUIET_NANOS;

    Strangers(Installation installation, MeterRegistry metrics) {
        this.installation = installation;
        count = metrics.counter("millrace.foreign.messages");
    }

    synchronized void met(String topic, @Nullable String senderId) {
        count.increment();
        if (System.nanoTime() - toldAt >= QUIET_NANOS) {
            toldAt = System.nanoTime();
            LOG.warnf(
                    "Ignoring messages of another installation on %s: their id is %s, and this one's is %s. Give each installation its own MILLRACE_INSTALLATION. If the sender belongs to this one, give it the same store and build",
                    topic,
                    requireNonNullElse(senderId, "missing"),
                    installation.id().orElse("not known yet"));
        }
    }
}
