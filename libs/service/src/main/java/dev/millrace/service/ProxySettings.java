package dev.millrace.service;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.util.List;
import java.util.Optional;

/** The proxy for HTTP connections, webhooks and S3, if there is one. */
@ConfigMapping(prefix = "millrace.proxy")
interface ProxySettings {
    Optional<String> url();

    Optional<String> user();

    Optional<String> password();

    @WithDefault("localhost,127.0.0.1,::1")
    List<String> except();
}
