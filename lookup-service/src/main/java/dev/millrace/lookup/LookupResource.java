package dev.millrace.lookup;

import dev.millrace.api.Bodies;
import dev.millrace.api.Needs;
import dev.millrace.api.Role;
import dev.millrace.lookup.index.Lookups;
import dev.millrace.reporting.Reporting;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import io.quarkus.runtime.configuration.MemorySize;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.InputStream;

@Path("/api/v1/lookup-tables/{name}/lookup")
@Startup
public class LookupResource {
    private final Lookups lookups;

    LookupResource(Reporting reporting, LookupSettings settings, MeterRegistry metrics) {
        long capacity = settings.cacheSize()
                .map(MemorySize::asLongValue)
                .orElse(Runtime.getRuntime().maxMemory() / 2);
        lookups = new Lookups(reporting, capacity, settings.idleTime());
        Gauge.builder("millrace.lookup.cache", lookups, Lookups::cachedBytes)
                .baseUnit("bytes")
                .description("The memory that lookup tables and their indexes take")
                .register(metrics);
    }

    @POST
    @Needs(Role.OPERATOR)
    @Produces(MediaType.APPLICATION_JSON)
    @org.eclipse.microprofile.openapi.annotations.Operation(
            summary = "Gives a column's value for each of a batch of keys")
    public byte[] lookUp(@PathParam("name") String name, InputStream body) {
        return lookups.answer(name, Bodies.text(body));
    }
}
