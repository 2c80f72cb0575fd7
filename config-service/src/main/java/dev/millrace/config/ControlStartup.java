package dev.millrace.config;

import dev.millrace.reporting.connection.Failover;
import dev.millrace.service.Installation;
import io.agroal.api.AgroalDataSource;
import io.quarkus.arc.Unremovable;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.common.annotation.Identifier;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.Map;

/** Ties the control database to its pool, its store and its consumer group. */
@Singleton
final class ControlStartup {
    void start(@Observes @Priority(0) StartupEvent first, AgroalDataSource pool, Installation installation) {
        Failover.follow(pool);
        Control.run(() -> {
            Control.lock(Control.Lock.JOBS);
            installation.claim(Control.select(String.class, "SELECT mark FROM installation")
                    .get(0));
        });
    }

    /** In one group, two installations of the same name would take the topic from each other. */
    @Produces
    @Singleton
    @Unremovable
    @Identifier("events")
    Map<String, Object> eventsConsumer(Installation installation) {
        return Map.of(
                "group.id",
                installation.named("config-service." + installation.id().orElseThrow()));
    }
}
