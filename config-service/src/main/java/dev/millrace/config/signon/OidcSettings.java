package dev.millrace.config.signon;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.net.URI;
import java.util.Optional;

/** Single sign-on, which is off without an issuer. */
@ConfigMapping(prefix = "millrace.oidc")
public interface OidcSettings {
    Optional<String> issuer();

    @WithDefault("millrace")
    String clientId();

    Optional<String> clientSecret();

    /** The console's address as browsers know it; by default, that of the request. */
    Optional<URI> consoleUrl();

    /** The claim that lists {@code millrace-viewer}, {@code millrace-admin} and so on. */
    @WithDefault("groups")
    String rolesClaim();

    /** What the console asks for besides {@code openid}, separated by spaces or commas. */
    @WithDefault("email profile")
    String scopes();

    Optional<String> audience();

    /** Whom a token of the provider must be meant for, if the API is to take it. */
    default String apiAudience() {
        return audience().orElseGet(this::clientId);
    }
}
