package dev.millrace.config.key;

import dev.millrace.api.Needs;
import dev.millrace.api.Role;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

@Path("/api/v1")
@Tag(name = "Keys")
@Needs(Role.ADMIN)
public class KeyResource {
    private final Reencryption reencryption;

    KeyResource(Reencryption reencryption) {
        this.reencryption = reencryption;
    }

    @POST
    @Path("keys/reencrypt")
    @Operation(summary = "Encrypts every stored secret under the first key of MILLRACE_KEYS")
    public Reencryption.Outcome reencrypt() {
        return reencryption.run();
    }
}
