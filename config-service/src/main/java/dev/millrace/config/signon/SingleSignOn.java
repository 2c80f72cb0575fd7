package dev.millrace.config.signon;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.Caller;
import dev.millrace.api.Role;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.json.Fields;
import io.quarkus.oidc.OIDCException;
import io.quarkus.oidc.runtime.OidcAuthenticationMechanism;
import io.quarkus.oidc.runtime.OidcUtils;
import io.quarkus.security.AuthenticationCompletionException;
import io.quarkus.security.AuthenticationFailedException;
import io.quarkus.security.identity.IdentityProviderManager;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import io.quarkus.vertx.http.runtime.security.ChallengeData;
import io.smallrye.mutiny.TimeoutException;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.Cookie;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.eclipse.microprofile.jwt.JsonWebToken;
import org.jboss.logging.Logger;

/** Has quarkus-oidc judge the request in hand. Nothing else calls on it, so no other request depends on the provider. */
@Singleton
public final class SingleSignOn {
    public static final String PATH = "/sign-in/sso";
    public static final String RETURN_PATH = PATH + "/return";
    public static final Duration TIME_TO_SIGN_IN = Duration.ofMinutes(10);

    private static final Logger LOG = Logger.getLogger(SingleSignOn.class);
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** A silent provider may hold this many of the threads that serve requests. */
    private final Semaphore waiting = new Semaphore(50);

    private final OidcSettings settings;
    private final OidcAuthenticationMechanism oidc;
    private final IdentityProviderManager identities;
    private final CurrentVertxRequest request;

    SingleSignOn(
            OidcSettings settings,
            OidcAuthenticationMechanism oidc,
            IdentityProviderManager identities,
            CurrentVertxRequest request) {
        this.settings = settings;
        this.oidc = oidc;
        this.identities = identities;
        this.request = request;
    }

    public boolean isOn() {
        return settings.issuer().isPresent();
    }

    /** Where to send the browser. The reply gains the cookie that ties the attempt to it. */
    public String begin() {
        ChallengeData challenge = ask(() -> oidc.getChallenge(request.getCurrent()));
        if (challenge.status != 302) {
            throw notFinished();
        }
        return challenge.getHeaders().values().iterator().next();
    }

    /** Whoever the browser comes back as. The console has sessions of its own, so that of quarkus-oidc is dropped. */
    public Caller finish() {
        RoutingContext current = request.getCurrent();
        try {
            return identify().orElseThrow(SingleSignOn::notFinished);
        } catch (AuthenticationCompletionException | AuthenticationFailedException e) {
            throw new Failure(
                    CommonError.FORBIDDEN,
                    "Single sign-on failed (%s); check the MILLRACE_OIDC settings, or use a token"
                            .formatted(reason(current)),
                    e);
        } finally {
            current.request().cookies().stream()
                    .map(Cookie::getName)
                    .filter(OidcUtils::isSessionCookie)
                    .toList()
                    .forEach(name -> current.response().removeCookies(name, false));
        }
    }

    /** Whoever the provider gave the request's bearer token to. */
    public Optional<Caller> bearer() {
        try {
            return identify();
        } catch (AuthenticationFailedException e) {
            throw new Failure(
                    CommonError.UNAUTHENTICATED,
                    "The token has expired, or is not one that %s signed for the audience '%s'; get another"
                            .formatted(settings.issuer().orElseThrow(), settings.apiAudience()),
                    e);
        }
    }

    private Optional<Caller> identify() {
        return Optional.ofNullable(ask(() -> oidc.authenticate(request.getCurrent(), identities)))
                .map(this::caller);
    }

    private <T> T ask(Supplier<Uni<T>> question) {
        if (!isOn()) {
            throw new Failure(CommonError.NOT_FOUND, "Single sign-on is off; set MILLRACE_OIDC_ISSUER, or use a token");
        }
        if (!waiting.tryAcquire()) {
            throw noAnswer();
        }
        try {
            return question.get().await().atMost(PATIENCE);
        } catch (OIDCException | TimeoutException e) {
            LOG.warnf("The identity provider gave no usable answer: %s", requireNonNullElse(e.getCause(), e));
            throw noAnswer();
        } finally {
            waiting.release();
        }
    }

    /** Keycloak sends a group's path. A group inside another does not count, since others may be allowed to make those. */
    private Caller caller(SecurityIdentity identity) {
        JsonWebToken token = identity.getPrincipal(JsonWebToken.class);
        String name =
                token.getClaim("email") instanceof String email && email.contains("@") ? email : token.getSubject();
        return Arrays.stream(Role.values())
                .filter(role -> {
                    String group = "millrace-" + Fields.spelling(role);
                    return identity.hasRole(group) || identity.hasRole("/" + group);
                })
                .max(Comparator.naturalOrder())
                .map(role -> new Caller(name, role))
                .orElseThrow(() -> new Failure(
                        CommonError.FORBIDDEN,
                        "%s has no Millrace role; ask for millrace-viewer, -operator, -editor or -admin in the claim '%s'"
                                .formatted(name, settings.rolesClaim())));
    }

    /** The provider's code, such as {@code invalid_scope}. */
    private static String reason(RoutingContext request) {
        return request.queryParam("error").stream()
                .map(code -> "the provider said " + code)
                .findFirst()
                .orElse("config-service's log says why");
    }

    private Failure noAnswer() {
        return new Failure(
                CommonError.UNAVAILABLE,
                "The identity provider %s does not answer; try again, check MILLRACE_OIDC_ISSUER, or use a token that Millrace made"
                        .formatted(settings.issuer().orElseThrow()));
    }

    private static Failure notFinished() {
        return new Failure(
                CommonError.FORBIDDEN, "Single sign-on took too long, or began in another browser; try again");
    }
}
