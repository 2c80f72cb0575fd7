package dev.millrace.service;

import dev.millrace.store.S3Login;
import dev.millrace.store.S3Writes;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.util.Optional;

/** Where datasets and the file area live: a bucket if one is named, else a folder. */
@ConfigMapping(prefix = "millrace.store")
interface StoreSettings {
    Optional<String> folder();

    Optional<String> endpoint();

    Optional<String> bucket();

    Optional<String> accessKey();

    Optional<String> secretKey();

    Optional<String> sessionToken();

    Optional<S3Login.Identity> identity();

    Optional<String> roleArn();

    Optional<String> externalId();

    Optional<String> stsEndpoint();

    Optional<S3Writes.Encryption> encryption();

    Optional<String> kmsKey();

    Optional<String> acl();

    @WithDefault("us-east-1")
    String region();
}
