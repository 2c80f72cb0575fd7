package dev.millrace.config.signon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.model.secret.Keyring;
import dev.millrace.model.secret.Secret;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.Outbound;
import io.quarkus.oidc.OidcRequestContext;
import io.quarkus.oidc.OidcTenantConfig;
import io.quarkus.oidc.OidcTenantConfigBuilder;
import io.quarkus.oidc.TenantConfigResolver;
import io.quarkus.oidc.runtime.OidcTenantConfig.ApplicationType;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.context.ApplicationScoped;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import okhttp3.HttpUrl;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * Sets up quarkus-oidc: a tenant for the console's code flow, and one for the API's bearer tokens. It would ask the
 * provider of a tenant in its own settings at the start; for these it waits until someone signs in.
 */
@ApplicationScoped
class Tenants implements TenantConfigResolver {
    private static final int CLOCK_SKEW_SECONDS = 60;
    private static final Duration BETWEEN_KEY_FETCHES = Duration.ofSeconds(10);

    private final OidcTenantConfig console;
    private final OidcTenantConfig api;

    /** @param store is asked for because the outbound proxy is set up with it */
    Tenants(
            OidcSettings settings,
            @ConfigProperty(name = "millrace.admin-token") String adminToken,
            ObjectStore store) {
        // The same on every replica, since the browser may come back to another.
        String cookieKey =
                HexFormat.of().formatHex(Keyring.hmac(adminToken.strip().getBytes(UTF_8), "single sign-on"));
        OidcTenantConfigBuilder browser =
                tenant("console", settings.clientId(), settings).applicationType(ApplicationType.WEB_APP);
        settings.clientSecret()
                .ifPresent(secret -> browser.credentials(secret)
                        .codeGrant(Map.of("Authorization", basic(settings.clientId(), secret))));
        console = browser.authentication()
                .redirectPath(settings.consoleUrl()
                        .orElse(URI.create("/"))
                        .resolve(SingleSignOn.RETURN_PATH)
                        .toString())
                .removeRedirectParameters(false)
                .scopes(scopes(settings))
                .pkceRequired()
                .nonceRequired()
                .stateSecret(cookieKey)
                .stateCookieAge(SingleSignOn.TIME_TO_SIGN_IN)
                .allowMultipleCodeFlows(false)
                .end()
                .tokenStateManager()
                .encryptionSecret(cookieKey)
                .end()
                .build();
        api = tenant("api", settings.apiAudience(), settings)
                .applicationType(ApplicationType.SERVICE)
                .build();
    }

    @Override
    public Uni<OidcTenantConfig> resolve(RoutingContext request, OidcRequestContext<OidcTenantConfig> blocking) {
        return Uni.createFrom().item(request.normalizedPath().startsWith(SingleSignOn.PATH) ? console : api);
    }

    /** Introspection is off, since it would let a token in without a check of its audience. */
    private static OidcTenantConfigBuilder tenant(String id, String audience, OidcSettings settings) {
        String issuer = settings.issuer().orElseThrow();
        OidcTenantConfigBuilder tenant = OidcTenantConfig.authServerUrl(issuer);
        Outbound.proxyTo(URI.create(issuer)).ifPresent(proxy -> {
            HttpUrl address = HttpUrl.get(proxy.url());
            Secret password = proxy.password();
            tenant.proxy(address.host(), address.port(), proxy.user(), password == null ? null : password.reveal());
        });
        return tenant.tenantId(id)
                .clientId(settings.clientId())
                .token()
                .issuer(issuer)
                .audience(audience)
                .subjectRequired()
                .lifespanGrace(CLOCK_SKEW_SECONDS)
                .forcedJwkRefreshInterval(BETWEEN_KEY_FETCHES)
                .allowJwtIntrospection(false)
                .allowOpaqueTokenIntrospection(false)
                .end()
                .jwks()
                .tryAll()
                .end()
                // The quotes keep a claim that is named by a URL whole, and the separator does so for a group with
                // spaces.
                .roles()
                .roleClaimPath('"' + settings.rolesClaim() + '"')
                .roleClaimSeparator("\0")
                .end();
    }

    /** OAuth has both parts URL-encoded, which quarkus-oidc leaves out. A provider would read a secret's + as a space. */
    private static String basic(String clientId, String secret) {
        String login = URLEncoder.encode(clientId, UTF_8) + ":" + URLEncoder.encode(secret, UTF_8);
        return "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    }

    private static List<String> scopes(OidcSettings settings) {
        return Arrays.stream(settings.scopes().strip().split("[\\s,]+"))
                .filter(scope -> !scope.equals("openid"))
                .toList();
    }
}
