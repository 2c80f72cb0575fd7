package dev.millrace.config.console.session;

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

    /** The claim of the ID token that lists {@code millrace-viewer}, {@code millrace-admin} and so on. */
    @WithDefault("groups")
    String rolesClaim();
}
