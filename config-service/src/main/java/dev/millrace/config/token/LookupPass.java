package dev.millrace.config.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Authentication;
import dev.millrace.api.Caller;
import dev.millrace.api.Callers;
import dev.millrace.api.CurrentCaller;
import dev.millrace.api.Role;
import dev.millrace.model.secret.Keyring;
import jakarta.inject.Singleton;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.HttpHeaders;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/**
 * What the console shows to lookup-service, which knows no sessions. That service asks {@code /whoami} about it, and
 * no other call takes it, so it opens lookups and nothing else. Every replica derives the same one from the admin token.
 */
@Singleton
public final class LookupPass {
    private static final Caller CONSOLE = new Caller("console", Role.OPERATOR);

    private final String authorization;
    private final CurrentCaller current;

    LookupPass(@ConfigProperty(name = "millrace.admin-token") String adminToken, CurrentCaller current) {
        byte[] pass = Keyring.hmac(adminToken.strip().getBytes(UTF_8), "lookups of the console");
        authorization = Callers.SCHEME + HexFormat.of().formatHex(pass);
        this.current = current;
    }

    /** The value of the {@code Authorization} header. */
    public String authorization() {
        return authorization;
    }

    @ServerRequestFilter(priority = Priorities.AUTHENTICATION)
    public void vouch(ContainerRequestContext request) {
        String given = request.getHeaderString(HttpHeaders.AUTHORIZATION);
        if (given != null
                && request.getUriInfo().getPath().equals("/api/v1/whoami")
                && MessageDigest.isEqual(given.getBytes(UTF_8), authorization.getBytes(UTF_8))) {
            current.set(CONSOLE);
            request.setProperty(Authentication.CHECKED, true);
        }
    }
}
