package dev.millrace.connectors.http;

import static java.util.Objects.requireNonNullElse;

import java.io.InputStream;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** The answer to a GET. The caller closes the body. */
public final class Download {

    private final Response own;
    private final Response response;

    /** @param own the connection's last answer: the same, or a redirect to the host that gave the data */
    Download(Response own, Response response) {
        this.own = own;
        this.response = response;
    }

    public InputStream body() {
        return response.body().byteStream();
    }

    public boolean hasNoContent() {
        return response.code() == 204;
    }

    /** In lower case and without parameters; empty if the server names none. */
    public String mediaType() {
        return response.header("Content-Type", "").split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
    }

    public Optional<String> charset() {
        return Optional.ofNullable(response.body().contentType()).map(type -> type.parameter("charset"));
    }

    public Set<String> headerNames() {
        return response.headers().names();
    }

    /** Empty if the answer lacks it. */
    public String header(String name) {
        return response.header(name, "");
    }

    /** The request's {@code Accept}, whether the connection or the caller set it. */
    public String accepted() {
        return requireNonNullElse(request().header("Accept"), "");
    }

    /** Where it came from, after any redirects below the connection's URL. It may hold a secret. */
    public String address() {
        return request().url().toString();
    }

    /** The address of the next page, as the server wrote it. */
    public Optional<String> next() {
        return Links.next(linking().headers("Link"));
    }

    @Nullable
    HttpUrl nextUrl() {
        return linking().request().url().resolve(next().orElseThrow());
    }

    private Response linking() {
        return Links.next(own.headers("Link")).isPresent() ? own : response;
    }

    /** Whether only the end of the connection ends the body, so that a cut one ends like a whole one. */
    public boolean isUnframed() {
        Response sent = requireNonNullElse(response.networkResponse(), response);
        return sent.protocol() != Protocol.HTTP_2
                && Stream.of("Content-Length", "Transfer-Encoding", "Content-Encoding")
                        .allMatch(header -> sent.header(header) == null);
    }

    Request request() {
        return own.request();
    }

    /** Why this is not the data, or not all of it, in words that follow the status. */
    Optional<String> lack() {
        return switch (response.code()) {
            case 200, 203, 204 -> Optional.empty();
            case 202 -> Optional.of(", which says that the data is not ready");
            case 206 -> Optional.of(", which is only a part of the data");
            default -> Optional.of(", which is not the data");
        };
    }
}
