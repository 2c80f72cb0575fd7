package dev.millrace.config.stream;

import static dev.millrace.model.json.Fields.mapOf;
import static dev.millrace.model.json.Fields.required;

import dev.millrace.api.Bodies;
import dev.millrace.api.CurrentCaller;
import dev.millrace.api.Needs;
import dev.millrace.api.Page;
import dev.millrace.api.Role;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.file.Downloads;
import dev.millrace.config.job.Jobs;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.store.RowWriter;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
@Tag(name = "Streams and cursors")
@Needs(Role.OPERATOR)
public class StreamResource {
    private final DefinitionStore definitions;
    private final Streams streams;
    private final Cursors cursors;
    private final Jobs jobs;
    private final Downloads downloads;
    private final CurrentCaller caller;

    record Value(String value, Map<String, String> parameters) {
        Value {
            required(value, "value");
            parameters = mapOf(parameters);
        }
    }

    StreamResource(
            DefinitionStore definitions,
            Streams streams,
            Cursors cursors,
            Jobs jobs,
            Downloads downloads,
            CurrentCaller caller) {
        this.definitions = definitions;
        this.streams = streams;
        this.cursors = cursors;
        this.jobs = jobs;
        this.downloads = downloads;
        this.caller = caller;
    }

    @GET
    @Path("subscriptions/{name}/streams")
    @Needs(Role.VIEWER)
    @Operation(summary = "Lists a subscription's streams, newest first")
    public Page<Streams.Listed> streams(
            String name, @RestQuery @Nullable Long after, @RestQuery @Nullable Integer limit) {
        return streams.list(definitions.current().get(Subscription.class, name).name(), after, Page.size(limit));
    }

    @GET
    @Path("jobs/{id}/datasets/{name}")
    @Operation(summary = "Downloads a stream's rows as CSV")
    public Response rows(String id, String name) {
        Dataset dataset = streams.get(jobs.get(id), name, caller.get());
        return downloads.of(name + ".csv", RowWriter.line(dataset.columnNames()), dataset.parts());
    }

    @GET
    @Path("subscriptions/{name}/cursors")
    @Operation(summary = "Lists how far each delta has got")
    public Page<Cursors.Shown> cursors(String name) {
        return Page.whole(cursors.list(name));
    }

    @PUT
    @Path("subscriptions/{name}/cursors/{dataset}")
    @Operation(summary = "Sets a delta's cursor to {value}; {parameters} names the values that it is kept for")
    public Page<Cursors.Shown> setCursor(String name, String dataset, InputStream body) {
        Value moved = Bodies.read(body, Value.class);
        cursors.set(name, dataset, moved.value(), moved.parameters());
        return cursors(name);
    }

    @DELETE
    @Path("subscriptions/{name}/cursors/{dataset}")
    @Operation(summary = "Resets a dataset's cursors, or with parameter=NAME=VALUE the one kept for those values")
    public void resetCursor(String name, String dataset, @RestQuery List<String> parameter) {
        cursors.reset(name, dataset, Cursors.values(parameter));
    }

    @DELETE
    @Path("subscriptions/{name}/cursors")
    @Operation(summary = "Resets all cursors, and what changes steps compare with")
    public void resetCursors(String name) {
        cursors.resetAll(name);
    }
}
