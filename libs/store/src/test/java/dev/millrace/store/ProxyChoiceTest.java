package dev.millrace.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.secret.Secret;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ProxyChoiceTest {
    private static final URI OUTSIDE = URI.create("https://login.example.org");

    @AfterEach
    void forget() {
        Outbound.use(Optional.empty());
        System.clearProperty("https.proxyHost");
        System.clearProperty("https.proxyPort");
    }

    @Test
    void theChosenProxyServesAllButItsExceptions() {
        OutboundProxy chosen =
                new OutboundProxy("http://127.0.0.1:3128", "user", new Secret("hidden"), List.of("*.example.net"));
        Outbound.use(Optional.of(chosen));

        assertThat(Outbound.proxyTo(OUTSIDE)).contains(chosen);
        assertThat(Outbound.proxyTo(URI.create("https://login.example.net"))).isEmpty();
    }

    @Test
    void withNoneChosenJavasOwnSettingsApply() {
        System.setProperty("https.proxyHost", "127.0.0.1");
        System.setProperty("https.proxyPort", "3129");

        assertThat(Outbound.proxyTo(OUTSIDE)).map(OutboundProxy::url).contains("http://127.0.0.1:3129");
    }
}
