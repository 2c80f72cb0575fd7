package dev.millrace.connectors;

import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.failure.Problem;
import dev.millrace.model.json.Fields;
import dev.millrace.model.secret.Secret;
import dev.millrace.store.Bucket;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.S3Store;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One bucket. With no {@code endpoint}, it is on AWS. */
public record S3Connection(
        String name,
        @Nullable String title,
        @Nullable String description,
        @Nullable String endpoint,
        String region,
        String bucket,
        String accessKey,
        @Nullable Secret secretKey)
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
        required(accessKey, "accessKey");
    }

    @Override
    public String address() {
        return Bucket.address(endpoint, region);
    }

    @Override
    public List<Problem> warnings() {
        return secretKey == null
                ? List.of(new Problem("secretKey", "SECRET_NEEDED", "The connection can't log in; give it a secretKey"))
                : List.of();
    }

    @Override
    public ObjectStore open() {
        return new S3Store(new Bucket(endpoint, region, bucket, accessKey, required(secretKey, "secretKey")));
    }
}
