package dev.millrace.lookup;

import dev.millrace.api.Bodies;
import dev.millrace.api.Callers;
import dev.millrace.api.Problems;
import dev.millrace.api.Role;
import dev.millrace.lookup.index.Lookups;
import dev.millrace.model.json.Json;
import dev.millrace.reporting.Reporting;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.configuration.MemorySize;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.ByteArrayInputStream;

/** The lookup call. It is a plain route, because a REST resource's handling would cost as much as a thousand keys do. */
@Singleton
final class LookupRoute {
    private static final String BODY = "lookup.body";

    private final Lookups lookups;
    private final Callers callers;

    LookupRoute(Reporting reporting, Callers callers, LookupSettings settings, MeterRegistry metrics) {
        this.callers = callers;
        long capacity = settings.cacheSize()
                .map(MemorySize::asLongValue)
                .orElse(Runtime.getRuntime().maxMemory() / 2);
        lookups = new Lookups(reporting, capacity, settings.idleTime());
        Gauge.builder("millrace.lookup.cache", lookups, Lookups::cachedBytes)
                .baseUnit("bytes")
                .description("The memory that lookup tables and their indexes take")
                .register(metrics);
    }

    void register(@Observes Router router) {
        router.post("/api/v1/lookup-tables/:name/lookup")
                .handler(LookupRoute::collect)
                .blockingHandler(this::answer, false);
    }

    /** Keeps just enough of an overlong body for it to be refused. */
    private static void collect(RoutingContext call) {
        Buffer body = Buffer.buffer();
        call.request()
                .handler(chunk -> {
                    if (body.length() <= Bodies.MAX_BYTES) {
                        body.appendBuffer(chunk);
                    }
                })
                .endHandler(end -> call.put(BODY, body).next())
                .resume();
    }

    private void answer(RoutingContext call) {
        try {
            callers.authenticate(call.request().getHeader(HttpHeaders.AUTHORIZATION))
                    .require(Role.OPERATOR, "A lookup");
            String body =
                    Bodies.text(new ByteArrayInputStream(call.<Buffer>get(BODY).getBytes()));
            byte[] reply = lookups.answer(call.pathParam("name"), body);
            call.response()
                    .putHeader(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON)
                    .end(Buffer.buffer(reply));
        } catch (RuntimeException e) {
            Response problem = new Problems().toResponse(e);
            problem.getStringHeaders().forEach(call.response()::putHeader);
            call.response().setStatusCode(problem.getStatus()).end(Json.PUBLIC.write(problem.getEntity()));
        }
    }
}
