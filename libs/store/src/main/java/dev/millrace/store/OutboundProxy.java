package dev.millrace.store;

import static dev.millrace.model.json.Fields.invalid;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.model.connection.HostPatterns;
import dev.millrace.model.connection.HttpAddress;
import dev.millrace.model.secret.Secret;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** An HTTP proxy, and the hosts that are reached without it. */
public record OutboundProxy(
        String url, @Nullable String user, @Nullable Secret password, List<String> except) {
    public OutboundProxy {
        URI address = HttpAddress.check(url, "url");
        if (!address.getScheme().equalsIgnoreCase("http") || !address.getPath().matches("/?")) {
            throw invalid(
                    "url",
                    "INVALID_VALUE",
                    "'url' names the proxy alone, as in http://proxy:3128; TLS passes through it");
        }
        if ((user == null) != (password == null)) {
            throw invalid("user", "MISSING_FIELD", "'user' and 'password' go together");
        }
        HostPatterns.check(except, "except");
    }

    Proxy routeTo(URI target) {
        HttpUrl proxy = HttpUrl.get(url);
        return HostPatterns.match(except, HttpUrl.get(target.toString()).host())
                ? Proxy.NO_PROXY
                : new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxy.host(), proxy.port()));
    }

    Optional<String> authorization() {
        return user == null || password == null
                ? Optional.empty()
                : Optional.of(Credentials.basic(user, password.reveal(), UTF_8));
    }
}
