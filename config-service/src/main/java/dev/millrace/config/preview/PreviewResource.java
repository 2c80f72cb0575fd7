package dev.millrace.config.preview;

import dev.millrace.api.Bodies;
import dev.millrace.api.CurrentCaller;
import dev.millrace.api.Needs;
import dev.millrace.api.Page;
import dev.millrace.api.Role;
import dev.millrace.config.definition.Editor;
import dev.millrace.model.stage.Inspection;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.io.InputStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
@Tag(name = "Trying things out")
@Needs(Role.OPERATOR)
public class PreviewResource {
    private final SqlEditor sql;
    private final Previews previews;
    private final Inspections inspections;
    private final CurrentCaller caller;

    PreviewResource(SqlEditor sql, Previews previews, Inspections inspections, CurrentCaller caller) {
        this.sql = sql;
        this.previews = previews;
        this.inspections = inspections;
        this.caller = caller;
    }

    @POST
    @Path("sql")
    @Operation(summary = "Runs one SELECT from {sql, engine, parameters, inputs, subscription, limit}")
    public Sample sql(InputStream body) {
        return sql.run(Bodies.read(body, SqlEditor.Request.class), caller.get());
    }

    @POST
    @Path("preview")
    @Operation(
            summary =
                    "Gives sample rows after each extract and step, of unsaved definitions or of a saved subscription")
    public Previews.Preview preview(
            @RestQuery @Nullable String subscription,
            @RestQuery @DefaultValue("1000") int sample,
            @RestQuery @DefaultValue("20") int rows,
            InputStream body) {
        return previews.run(
                Editor.parse(Bodies.text(body)), subscription, new Previews.Size(sample, rows), caller.get());
    }

    @POST
    @Path("connections/{name}/test")
    @Operation(summary = "Has a worker reach the connection with its credentials")
    public Inspection test(String name) {
        return inspections.test(name, caller.get());
    }

    @GET
    @Path("connections/{name}/tables")
    @Operation(summary = "Lists a database's tables, with their columns, types and keys")
    public Page<Inspection.SourceTable> tables(String name) {
        return Page.whole(inspections.tables(name, caller.get()));
    }
}
