package dev.millrace.model.connection;

import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.json.Fields;
import dev.millrace.model.secret.Secret;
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
        implements FileConnection {
    public S3Connection {
        Fields.definitionName(name);
        region = requireNonNullElse(region, "us-east-1");
        if (endpoint != null
                && !HttpAddress.check(endpoint, "endpoint").getPath().matches("/?")) {
            throw Fields.invalid(
                    "endpoint", "INVALID_VALUE", "'endpoint' names the server alone; the bucket goes in 'bucket'");
        }
        required(bucket, "bucket");
        required(accessKey, "accessKey");
    }

    @Override
    public String address() {
        return requireNonNullElse(endpoint, "https://s3." + region + ".amazonaws.com");
    }
}
