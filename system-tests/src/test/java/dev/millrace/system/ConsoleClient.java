package dev.millrace.system;

import dev.millrace.cli.client.Route;
import java.io.IOException;
import java.net.CookieManager;
import java.net.HttpCookie;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;

/** Reads the console's pages with cookies and redirects, for tests that need no browser. */
final class ConsoleClient {
    private final URI console;
    private final CookieManager jar = new CookieManager();
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .cookieHandler(jar)
            .followRedirects(HttpClient.Redirect.NORMAL)
            .build();

    ConsoleClient(Stack stack) {
        console = URI.create(stack.endpoints().api());
    }

    static ConsoleClient signedIn(Stack stack) throws IOException, InterruptedException {
        ConsoleClient client = new ConsoleClient(stack);
        client.get(stack.api().post(Route.to("sign-in-links")).path("path").asText());
        return client;
    }

    List<String> cookies() {
        return jar.getCookieStore().getCookies().stream()
                .map(HttpCookie::getName)
                .toList();
    }

    HttpResponse<String> get(String path) throws IOException, InterruptedException {
        return http.send(HttpRequest.newBuilder(console.resolve(path)).build(), HttpResponse.BodyHandlers.ofString());
    }
}
