package dev.millrace.store;

import static java.util.Objects.requireNonNull;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import io.minio.Http;
import io.minio.Signer;
import io.minio.credentials.AssumeRoleProvider;
import io.minio.credentials.Credentials;
import io.minio.credentials.Jwt;
import io.minio.credentials.Provider;
import io.minio.credentials.WebIdentityProvider;
import io.minio.errors.MinioException;
import java.io.IOException;
import java.security.ProviderException;
import java.time.Duration;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/** An STS endpoint, which gives credentials for an hour. */
record TokenService(String endpoint) {
    private static final String SESSION_NAME = "millrace";
    private static final int SECONDS = 3600;
    private static final Pattern CODE = Pattern.compile("<Code>(\\w{1,80})</Code>");
    private static final Set<String> PASSING = Set.of("Throttling", "IDPCommunicationError");

    private interface Exchange {
        Provider prepare(OkHttpClient http) throws MinioException;
    }

    Credentials assumeRoleWithWebIdentity(String token, @Nullable String roleArn) {
        return fetch(http ->
                new WebIdentityProvider(() -> new Jwt(token, 0), endpoint, SECONDS, null, roleArn, SESSION_NAME, http));
    }

    Credentials assumeRole(Credentials caller, String region, String roleArn, @Nullable String externalId) {
        return fetch(http ->
                new AssumeRoleProvider(
                        endpoint,
                        caller.accessKey(),
                        caller.secretKey(),
                        SECONDS,
                        null,
                        region,
                        roleArn,
                        SESSION_NAME,
                        externalId,
                        http) {
                    @Override
                    protected Request getRequest() {
                        return caller.sessionToken() == null
                                ? super.getRequest()
                                : withToken(super.getRequest(), caller, region);
                    }
                });
    }

    /** The library takes only long-lived keys for a role. */
    private static Request withToken(Request request, Credentials caller, String region) {
        try (Buffer body = new Buffer()) {
            requireNonNull(request.body()).writeTo(body);
            return Signer.signV4Sts(
                    request.newBuilder()
                            .header(Http.Headers.X_AMZ_SECURITY_TOKEN, caller.sessionToken())
                            .build(),
                    region,
                    caller.accessKey(),
                    caller.secretKey(),
                    body.sha256().hex());
        } catch (IOException | MinioException e) {
            throw Failure.of(e);
        }
    }

    private Credentials fetch(Exchange exchange) {
        try {
            return exchange.prepare(Outbound.client()
                            .callTimeout(Duration.ofSeconds(30))
                            .addInterceptor(this::judge)
                            .build())
                    .fetch();
        } catch (ProviderException | MinioException e) {
            throw new Failure(
                    CommonError.STORE_UNAVAILABLE,
                    "The token service at %s gave no credentials (%s); check its address, and that it is up"
                            .formatted(
                                    endpoint,
                                    e.getCause() instanceof IOException lost
                                            ? lost.getMessage()
                                            : "its answer can't be read"));
        }
    }

    /** The library keeps nothing of a refusal. Only the code is quoted, since the rest may repeat a token. */
    private Response judge(Interceptor.Chain chain) throws IOException {
        try (Response response = chain.proceed(chain.request())) {
            ResponseBody body = response.peekBody(64 * 1024);
            if (response.isSuccessful()) {
                return response.newBuilder().body(body).build();
            }
            Matcher found = CODE.matcher(body.string());
            String code = found.find() ? found.group(1) : "status " + response.code();
            String answer = "The token service at %s answered %s".formatted(endpoint, code);
            throw S3Calls.isPassing(response.code()) || PASSING.contains(code)
                    ? new Failure(CommonError.STORE_UNAVAILABLE, answer + "; check that it is up")
                    : new LoginRefused(
                            answer + "; check the keys or the identity, the role's trust policy and the external id",
                            null);
        }
    }
}
