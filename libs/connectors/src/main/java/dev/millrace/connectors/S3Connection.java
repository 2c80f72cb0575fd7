package dev.millrace.connectors;

import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.failure.Problem;
import dev.millrace.model.json.Fields;
import dev.millrace.model.secret.Secret;
import dev.millrace.store.Bucket;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.S3Login;
import dev.millrace.store.S3Store;
import dev.millrace.store.S3Writes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One bucket. With no {@code endpoint}, it is on AWS. {@link S3Login} and {@link S3Writes} explain the other options. */
public record S3Connection(
        String name,
        @Nullable String title,
        @Nullable String description,
        @Nullable String endpoint,
        String region,
        String bucket,
        @Nullable String accessKey,
        @Nullable Secret secretKey,
        @Nullable Secret sessionToken,
        S3Login.@Nullable Identity identity,
        @Nullable String roleArn,
        @Nullable String externalId,
        @Nullable String stsEndpoint,
        S3Writes.@Nullable Encryption encryption,
        @Nullable String kmsKey,
        @Nullable String acl)
        implements Connector {
    public S3Connection {
        Fields.definitionName(name);
        region = requireNonNullElse(region, "us-east-1");
        Bucket.checkEndpoint(endpoint);
        if (!required(bucket, "bucket").matches("[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]")) {
            throw Fields.invalid(
                    "bucket",
                    "INVALID_VALUE",
                    "'bucket' is the bucket's name alone: 3 to 63 small letters, digits, '.' and '-'");
        }
        // These check their options.

        new S3Login(accessKey, secretKey, sessionToken, identity, roleArn, externalId, stsEndpoint);
        new S3Writes(encryption, kmsKey, acl);
    }

    @Override
    public String address() {
        return Bucket.address(endpoint, region) + (stsEndpoint == null ? "" : " and " + stsEndpoint);
    }

    @Override
    public List<Problem> warnings() {
        if (identity != null && roleArn == null) {
            return List.of(
                    new Problem(
                            "identity",
                            "WORKER_IDENTITY",
                            "Every editor who uses this connection has the workers' own rights in the bucket; a 'roleArn' can narrow them"));
        }
        return secretKey == null && identity == null
                ? List.of(new Problem("secretKey", "SECRET_NEEDED", "The connection can't log in; give it a secretKey"))
                : List.of();
    }

    @Override
    public ObjectStore open() {
        return new S3Store(new Bucket(
                endpoint,
                region,
                bucket,
                new S3Login(accessKey, secretKey, sessionToken, identity, roleArn, externalId, stsEndpoint),
                new S3Writes(encryption, kmsKey, acl)));
    }
}
