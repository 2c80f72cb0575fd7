package dev.millrace.config.token;

import dev.millrace.api.Callers;
import dev.millrace.api.Needs;
import dev.millrace.api.Role;
import dev.millrace.config.console.session.Sessions;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestHeader;

@Path("/api/v1")
@Tag(name = "Tokens")
public class SignInLinkResource {
    private final Sessions sessions;

    public record SignInLink(String path) {}

    SignInLinkResource(Sessions sessions) {
        this.sessions = sessions;
    }

    @POST
    @Path("sign-in-links")
    @Needs(Role.VIEWER)
    @Operation(summary = "Makes a link that signs in to the console as the request's token, once, within an hour")
    public SignInLink create(@RestHeader String authorization) {
        String token = authorization.substring(Callers.SCHEME.length()).strip();
        return new SignInLink(
                "/sign-in/link/"
                        + sessions.newLink(token)
                                .orElseThrow(
                                        () -> new Failure(
                                                CommonError.FORBIDDEN,
                                                "A link needs a token that Millrace made; sign in to the console with single sign-on instead")));
    }
}
