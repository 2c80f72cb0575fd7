package dev.millrace.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Sends the console the requests of a signed-in browser, and follows its redirects. It draws nothing. */
final class Browser {
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NORMAL)
            .cookieHandler(new CookieManager())
            .build();
    private final String console;

    Browser(Bench bench) throws IOException, InterruptedException {
        console = bench.endpoints().api();
        get(bench.api()
                .post(Route.to("sign-in-links"), Body.json(Map.of()))
                .path("path")
                .asText());
    }

    HttpResponse<byte[]> get(String path) throws IOException, InterruptedException {
        return send(to(path));
    }

    HttpResponse<byte[]> post(String path, String field, String value) throws IOException, InterruptedException {
        return post(
                path,
                "application/x-www-form-urlencoded",
                BodyPublishers.ofString(field + "=" + URLEncoder.encode(value, UTF_8)));
    }

    /** Posts a form with the fields {@code name} and {@code file}. */
    void upload(String path, String name, Path file) throws IOException, InterruptedException {
        String head = """
                --next
                Content-Disposition: form-data; name="name"

                %s
                --next
                Content-Disposition: form-data; name="file"; filename="%s"

                """.formatted(name, file.getFileName()).replace("\n", "\r\n");
        post(
                path,
                "multipart/form-data; boundary=next",
                BodyPublishers.concat(
                        BodyPublishers.ofString(head),
                        BodyPublishers.ofByteArray(Files.readAllBytes(file)),
                        BodyPublishers.ofString("\r\n--next--\r\n")));
    }

    private HttpResponse<byte[]> post(String path, String type, BodyPublisher body)
            throws IOException, InterruptedException {
        return send(
                to(path).header("Origin", console).header("Content-Type", type).POST(body));
    }

    private HttpRequest.Builder to(String path) {
        return HttpRequest.newBuilder(URI.create(console + path));
    }

    private HttpResponse<byte[]> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<byte[]> reply = client.send(request.build(), BodyHandlers.ofByteArray());
        if (reply.statusCode() != 200 || reply.uri().getPath().startsWith("/sign-in")) {
            throw new IOException(reply.uri() + " answered " + reply.statusCode());
        }
        return reply;
    }
}
