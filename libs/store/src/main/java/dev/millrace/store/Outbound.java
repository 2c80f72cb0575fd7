package dev.millrace.store;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.Route;
import org.jspecify.annotations.Nullable;

/** How this process reaches HTTP connections, webhooks, S3 and token services. */
public final class Outbound {
    private static final String LOGIN = "Proxy-Authorization";

    private static final OkHttpClient BASE = new OkHttpClient.Builder()
            .followRedirects(false)
            .socketFactory(new PromptSockets())
            .connectTimeout(Duration.ofSeconds(15))
            .proxySelector(new Routes())
            .proxyAuthenticator(Outbound::logIn)
            .build();

    private static volatile Optional<OutboundProxy> proxy = Optional.empty();

    private Outbound() {}

    /** A service calls this as it starts. With none, Java's own proxy settings apply. */
    public static void use(Optional<OutboundProxy> chosen) {
        proxy = chosen;
        BASE.connectionPool().evictAll();
    }

    /** It follows no redirect. */
    public static OkHttpClient.Builder client() {
        return BASE.newBuilder();
    }

    /** The proxy on the way to an address, for a client of another library. */
    public static Optional<OutboundProxy> proxyTo(URI target) {
        Proxy route = BASE.proxySelector().select(target).get(0);
        if (route.type() != Proxy.Type.HTTP) {
            return Optional.empty();
        }
        InetSocketAddress address = (InetSocketAddress) route.address();
        return proxy.or(() -> Optional.of(new OutboundProxy(
                "http://" + address.getHostString() + ":" + address.getPort(), null, null, List.of())));
    }

    /** Once for each request. A demand from inside a tunnel is the server's, which must not learn the login. */
    private static @Nullable Request logIn(@Nullable Route route, Response demand) {
        Request request = demand.request();
        if (request.header(LOGIN) != null
                || (request.isHttps() && !request.method().equals("CONNECT"))) {
            return null;
        }
        return proxy.flatMap(OutboundProxy::authorization)
                .map(login -> request.newBuilder().header(LOGIN, login).build())
                .orElse(null);
    }

    private static final class Routes extends ProxySelector {
        @Override
        public List<Proxy> select(URI target) {
            return proxy.map(chosen -> List.of(chosen.routeTo(target)))
                    .orElseGet(() -> getDefault().select(target));
        }

        @Override
        public void connectFailed(URI target, SocketAddress address, IOException failure) {}
    }
}
