package dev.millrace.store;

import dev.millrace.model.secret.Secret;
import org.jspecify.annotations.Nullable;

/** Where an S3 bucket is, and the keys to it. With no {@code endpoint}, it is on AWS. */
public record Bucket(@Nullable String endpoint, String region, String name, String accessKey, Secret secretKey) {
    public static String address(@Nullable String endpoint, String region) {
        return endpoint == null ? "https://s3." + region + ".amazonaws.com" : endpoint;
    }
}
