package dev.millrace.config.flow;

import dev.millrace.api.Needs;
import dev.millrace.api.Role;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.definition.Definitions;
import dev.millrace.model.subscription.Subscription;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;

@Path("/api/v1")
@Tag(name = "Definitions")
public class FlowResource {
    private final DefinitionStore store;

    FlowResource(DefinitionStore store) {
        this.store = store;
    }

    @GET
    @Path("subscriptions/{name}/flow")
    @Needs(Role.VIEWER)
    @Operation(
            summary =
                    "Gives a subscription's triggers, each stage's inputs and outputs, its notifications and its followers")
    public FlowView flow(@RestPath String name) {
        Definitions definitions = store.current();
        return FlowView.of(definitions.get(Subscription.class, name), definitions);
    }
}
