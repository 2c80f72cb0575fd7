package dev.millrace.config.notify;

import dev.millrace.api.Needs;
import dev.millrace.api.Role;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.model.connection.Connection;
import dev.millrace.model.connection.HttpConnection;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

@Path("/api/v1")
@Tag(name = "Definitions")
public class WebhookSecretResource {
    private final DefinitionStore definitions;
    private final Webhooks webhooks;

    public record SigningSecret(String secret) {}

    WebhookSecretResource(DefinitionStore definitions, Webhooks webhooks) {
        this.definitions = definitions;
        this.webhooks = webhooks;
    }

    @GET
    @Path("connections/{name}/webhook-secret")
    @Needs(Role.ADMIN)
    @Operation(summary = "Gives the secret with which the receiver behind an http connection verifies webhooks")
    public SigningSecret secret(String name) {
        if (!(definitions.current().get(Connection.class, name) instanceof HttpConnection)) {
            throw new Failure(
                    CommonError.NOT_FOUND, "'%s' takes no webhooks; name a connection of type http".formatted(name));
        }
        return new SigningSecret(webhooks.secretOf(name));
    }
}
