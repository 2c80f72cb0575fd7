package dev.millrace.service;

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

    @WithDefault("us-east-1")
    String region();
}
