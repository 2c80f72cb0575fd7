package dev.millrace.config.job;

import dev.millrace.service.Pulse;
import io.smallrye.common.annotation.Identifier;
import io.smallrye.health.api.Wellness;
import io.smallrye.reactive.messaging.kafka.KafkaConsumerRebalanceListener;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.Collection;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;

/** Whether the {@link Coordinator} gets on, in the replica that reads the events. */
@Singleton
@Identifier("events-health")
final class EventsHealth implements KafkaConsumerRebalanceListener {
    private volatile boolean reading;
    private volatile boolean waiting;
    private volatile long progress;

    @Override
    public void onPartitionsAssigned(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        progress = System.nanoTime();
        reading = consumer.assignment().stream().anyMatch(partition -> partition.partition() == 0);
    }

    @Override
    public void onPartitionsRevoked(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        reading = false;
    }

    void applied() {
        progress = System.nanoTime();
        waiting = false;
    }

    /** Finding that a database is down is progress too: a restart would find the same. */
    void metOutage() {
        progress = System.nanoTime();
        waiting = true;
    }

    @Produces
    @Singleton
    @Liveness
    HealthCheck live(Pulse pulse) {
        return () -> HealthCheckResponse.named("Reading events")
                .status(!reading || !pulse.hasStalledSince(progress))
                .build();
    }

    @Produces
    @Singleton
    @Wellness
    HealthCheck well() {
        return () -> HealthCheckResponse.named("The databases and the store take events")
                .status(!waiting)
                .build();
    }
}
