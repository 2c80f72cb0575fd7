package dev.millrace.config.console.session;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.claims.IDTokenClaimsSet;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import dev.millrace.api.Caller;
import dev.millrace.api.Role;
import dev.millrace.config.token.Tokens;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.json.Fields;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * OpenID Connect's code flow with PKCE. The provider is first asked when someone signs in, so it never delays the start.
 * An attempt's secret stays in the browser's cookie; its state and nonce are hashes of that.
 */
@Singleton
final class SingleSignOn {
    static final String RETURN_PATH = "/sign-in/sso/return";
    private static final int TIMEOUT_MILLIS = 10_000;

    private final OidcSettings settings;

    SingleSignOn(OidcSettings settings) {
        this.settings = settings;
    }

    boolean isOn() {
        return settings.issuer().isPresent();
    }

    /** Where to send the browser. */
    URI begin(String secret, URI console) {
        try {
            return new AuthenticationRequest.Builder(
                            ResponseType.CODE, new Scope("openid", "email", "profile"), client(), returnUri(console))
                    .endpointURI(provider().getAuthorizationEndpointURI())
                    .state(new State(derived("state", secret)))
                    .nonce(new Nonce(derived("nonce", secret)))
                    .codeChallenge(new CodeVerifier(secret), CodeChallengeMethod.S256)
                    .build()
                    .toURI();
        } catch (GeneralException | IOException e) {
            throw failed(e);
        }
    }

    Caller finish(String secret, String state, String code, URI console) {
        if (code.isBlank() || !state.equals(derived("state", secret))) {
            throw new Failure(
                    CommonError.FORBIDDEN,
                    "Single sign-on was declined, took too long or began in another browser; try again");
        }
        try {
            OIDCProviderMetadata provider = provider();
            HTTPRequest request = tokenRequest(
                    provider.getTokenEndpointURI(),
                    new AuthorizationCodeGrant(
                            new AuthorizationCode(code), returnUri(console), new CodeVerifier(secret)));
            var token = OIDCTokenResponse.parse(request.send()).getOIDCTokens().getIDToken();
            if (token == null) {
                throw new GeneralException("The provider gave no ID token");
            }
            var keys = new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS);
            return caller(new IDTokenValidator(
                            provider.getIssuer(),
                            client(),
                            JWSAlgorithm.RS256,
                            provider.getJWKSetURI().toURL(),
                            keys)
                    .validate(token, new Nonce(derived("nonce", secret))));
        } catch (GeneralException | IOException | BadJOSEException | JOSEException e) {
            throw failed(e);
        }
    }

    private HTTPRequest tokenRequest(URI endpoint, AuthorizationCodeGrant grant) {
        HTTPRequest request = settings.clientSecret()
                .map(secret ->
                        new TokenRequest.Builder(endpoint, new ClientSecretBasic(client(), new Secret(secret)), grant))
                .orElseGet(() -> new TokenRequest.Builder(endpoint, client(), grant))
                .build()
                .toHTTPRequest();
        request.setConnectTimeout(TIMEOUT_MILLIS);
        request.setReadTimeout(TIMEOUT_MILLIS);
        return request;
    }

    private Caller caller(IDTokenClaimsSet claims) {
        String name = requireNonNullElse(
                claims.getStringClaim("email"), claims.getSubject().getValue());
        List<String> groups = requireNonNullElse(claims.getStringListClaim(settings.rolesClaim()), List.of());
        return Arrays.stream(Role.values())
                .filter(role -> groups.contains("millrace-" + Fields.spelling(role)))
                .max(Comparator.naturalOrder())
                .map(role -> new Caller(name, role))
                .orElseThrow(() -> new Failure(
                        CommonError.FORBIDDEN,
                        "%s has no Millrace role; ask for millrace-viewer, -operator, -editor or -admin in the claim '%s'"
                                .formatted(name, settings.rolesClaim())));
    }

    private OIDCProviderMetadata provider() throws GeneralException, IOException {
        String issuer = settings.issuer().orElseThrow(() -> new GeneralException("MILLRACE_OIDC_ISSUER is not set"));
        return OIDCProviderMetadata.resolve(new Issuer(issuer), TIMEOUT_MILLIS, TIMEOUT_MILLIS);
    }

    private ClientID client() {
        return new ClientID(settings.clientId());
    }

    private URI returnUri(URI console) {
        return settings.consoleUrl().orElse(console).resolve(RETURN_PATH);
    }

    private static String derived(String purpose, String secret) {
        return Tokens.hash(purpose + secret);
    }

    private static Failure failed(Exception cause) {
        return new Failure(
                CommonError.UNAVAILABLE,
                "Single sign-on failed (" + cause.getMessage() + "); check the MILLRACE_OIDC settings, or use a token",
                cause);
    }
}
