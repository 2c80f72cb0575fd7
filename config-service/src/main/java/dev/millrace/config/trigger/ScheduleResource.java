package dev.millrace.config.trigger;

import static dev.millrace.model.json.Fields.invalid;

import dev.millrace.api.Needs;
import dev.millrace.api.QueryString;
import dev.millrace.api.Role;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.model.subscription.Subscription;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
@Tag(name = "Jobs")
public class ScheduleResource {
    private static final int MAX_COUNT = 1000;

    private final DefinitionStore definitions;
    private final Scheduler scheduler;
    private final Clock clock;

    public record Firings(List<Instant> items, List<Scheduler.Skipped> skipped) {}

    ScheduleResource(DefinitionStore definitions, Scheduler scheduler, Clock clock) {
        this.definitions = definitions;
        this.scheduler = scheduler;
        this.clock = clock;
    }

    @GET
    @Path("subscriptions/{name}/schedule")
    @Needs(Role.VIEWER)
    @Operation(
            summary =
                    "Gives the next instants at which a subscription's schedules fire, and the slots that were skipped")
    public Firings next(String name, @RestQuery @Nullable String after, @RestQuery @DefaultValue("10") int count) {
        if (count < 1 || count > MAX_COUNT) {
            throw invalid("count", "INVALID_VALUE", "'count' must be from 1 to " + MAX_COUNT);
        }
        Instant from = after == null ? clock.instant() : QueryString.value("after", after, Instant.class);
        Subscription subscription = definitions.current().get(Subscription.class, name);
        return new Firings(
                Timetable.firings(subscription.triggers().schedule(), from)
                        .limit(count)
                        .toList(),
                scheduler.skipped(name));
    }
}
