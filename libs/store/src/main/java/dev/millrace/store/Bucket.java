package dev.millrace.store;

import dev.millrace.model.connection.HttpAddress;
import dev.millrace.model.json.Fields;
import dev.millrace.model.secret.Secret;
import org.jspecify.annotations.Nullable;

/** Where an S3 bucket is, and how it is used. With no {@code endpoint}, it is on AWS. */
public record Bucket(@Nullable String endpoint, String region, String name, S3Login login, S3Writes writes) {
    public Bucket {
        checkEndpoint(endpoint);
    }

    public Bucket(@Nullable String endpoint, String region, String name, String accessKey, Secret secretKey) {
        this(endpoint, region, name, S3Login.keys(accessKey, secretKey), S3Writes.PLAIN);
    }

    /** Unlike the client's own refusal, this one does not quote the address, which may hold a password. */
    public static void checkEndpoint(@Nullable String endpoint) {
        if (endpoint != null
                && !HttpAddress.check(endpoint, "endpoint").getPath().matches("/?")) {
            throw Fields.invalid(
                    "endpoint", "INVALID_VALUE", "'endpoint' names the server alone; the bucket goes in 'bucket'");
        }
    }

    public static String address(@Nullable String endpoint, String region) {
        return endpoint == null ? "https://s3." + region + ".amazonaws.com" : endpoint;
    }
}
