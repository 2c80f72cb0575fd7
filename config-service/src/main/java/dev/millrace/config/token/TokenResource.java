package dev.millrace.config.token;

import static dev.millrace.model.json.Fields.required;

import dev.millrace.api.Bodies;
import dev.millrace.api.Caller;
import dev.millrace.api.CurrentCaller;
import dev.millrace.api.Needs;
import dev.millrace.api.Page;
import dev.millrace.api.Role;
import dev.millrace.model.json.Fields;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.io.InputStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;

@Path("/api/v1")
@Tag(name = "Tokens")
public class TokenResource {
    private final Tokens tokens;
    private final CurrentCaller caller;

    record Wanted(String name, Role role) {
        Wanted {
            Fields.definitionName(name);
            required(role, "role");
        }
    }

    TokenResource(Tokens tokens, CurrentCaller caller) {
        this.tokens = tokens;
        this.caller = caller;
    }

    @GET
    @Path("whoami")
    @Needs(Role.VIEWER)
    @Operation(summary = "Gives the name and role of the request's token")
    public Caller whoami() {
        return caller.get();
    }

    @GET
    @Path("tokens")
    @Operation(summary = "Lists the tokens, less their values")
    public Page<Tokens.Issued> list() {
        return Page.whole(tokens.list());
    }

    @POST
    @Path("tokens")
    @ResponseStatus(201)
    @Operation(summary = "Makes a token from {name, role}. Its value is shown only here")
    public Tokens.Issued create(InputStream body) {
        Wanted wanted = Bodies.read(body, Wanted.class);
        return tokens.create(wanted.name(), wanted.role(), caller.get());
    }

    @DELETE
    @Path("tokens/{name}")
    @Operation(summary = "Revokes a token")
    public void delete(String name) {
        tokens.delete(name);
    }
}
