package dev.millrace.config.express;

import dev.millrace.api.Bodies;
import dev.millrace.api.Needs;
import dev.millrace.api.Role;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.io.InputStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

@Path("/api/v1")
@Tag(name = "Trying things out")
public class ExpressResource {
    private final QueryExpress express;

    ExpressResource(QueryExpress express) {
        this.express = express;
    }

    @POST
    @Path("query-express")
    @Needs(Role.OPERATOR)
    @Operation(
            summary =
                    "Proposes a builder query that maps a source's columns to a target's, from {name, engine, source, target}")
    public QueryExpress.Proposal propose(InputStream body) {
        return express.propose(Bodies.read(body, QueryExpress.Request.class));
    }
}
