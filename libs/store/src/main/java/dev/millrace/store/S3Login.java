package dev.millrace.store;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNull;

import dev.millrace.model.connection.HttpAddress;
import dev.millrace.model.secret.Secret;
import io.minio.credentials.Provider;
import io.minio.credentials.StaticProvider;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/**
 * Who a bucket is asked as: the holder of keys or the worker itself, and then perhaps a role that either assumes.
 * Nothing is searched for, and no token service is called but one that is named.
 */
public record S3Login(
        @Nullable String accessKey,
        @Nullable Secret secretKey,
        @Nullable Secret sessionToken,
        @Nullable Identity identity,
        @Nullable String roleArn,
        @Nullable String externalId,
        @Nullable String stsEndpoint) {
    public enum Identity {
        /** The web identity that the service was started with. */
        WORKER
    }

    public S3Login {
        if (identity == null) {
            required(accessKey, "accessKey");
        } else if (accessKey != null || secretKey != null || sessionToken != null) {
            throw invalid(
                    "identity",
                    "INVALID_VALUE",
                    "'identity' takes the place of keys; remove it, or 'accessKey', 'secretKey' and 'sessionToken'");
        }
        if (roleArn == null && (externalId != null || stsEndpoint != null)) {
            throw invalid(
                    "roleArn",
                    "MISSING_FIELD",
                    "'externalId' and 'stsEndpoint' are for assuming a role; name it in 'roleArn'");
        }
        if (roleArn != null && stsEndpoint == null) {
            throw invalid(
                    "stsEndpoint",
                    "MISSING_FIELD",
                    "A role needs the address of the token service in 'stsEndpoint'; on AWS it is https://sts.REGION.amazonaws.com");
        }
        if (stsEndpoint != null) {
            HttpAddress.check(stsEndpoint, "stsEndpoint");
        }
        if (externalId != null && (externalId.length() < 2 || externalId.length() > 1224)) {
            throw invalid("externalId", "INVALID_VALUE", "'externalId' must have 2 to 1224 characters");
        }
    }

    public static S3Login keys(String accessKey, Secret secretKey) {
        return new S3Login(accessKey, secretKey, null, null, null, null, null);
    }

    Provider provider(String region) {
        Provider source = identity == null
                ? new StaticProvider(
                        required(accessKey, "accessKey"),
                        required(secretKey, "secretKey").reveal(),
                        sessionToken == null ? null : sessionToken.reveal())
                : new Renewed(new WorkerIdentity(), Clock.systemUTC());
        return roleArn == null
                ? source
                : new Renewed(
                        () -> new TokenService(requireNonNull(stsEndpoint))
                                .assumeRole(source.fetch(), region, roleArn, externalId),
                        Clock.systemUTC());
    }
}
