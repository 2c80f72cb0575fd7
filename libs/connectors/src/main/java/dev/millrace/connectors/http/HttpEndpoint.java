package dev.millrace.connectors.http;

import static dev.millrace.model.json.Fields.mapOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.connection.HttpConnection;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.secret.Redactor;
import dev.millrace.model.secret.Secret;
import dev.millrace.store.Outbound;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.Call;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/**
 * Calls an HTTP connection with its secret headers. They never leave the connection's URL. Any answer but
 * a 2xx, or a 303 for data that was sent, is a {@link Failure} with an {@link HttpError}.
 */
public final class HttpEndpoint implements AutoCloseable {

    private static final Duration DEFAULT_PATIENCE = Duration.ofMinutes(2);

    private static final int EXCERPT_CHARS = 300;
    private static final Pattern HEADER_VALUE = Pattern.compile("[\t\\x20-\\x7e]*");

    private final HttpConnection connection;
    private final HttpScope scope;
    private final Redirects redirects;
    private final OkHttpClient client;
    private volatile @Nullable Call latest;

    public HttpEndpoint(HttpConnection connection) {
        this(connection, DEFAULT_PATIENCE);
    }

    /** @param patience for how long the server may stay silent, before or during its answer */
    public HttpEndpoint(HttpConnection connection, Duration patience) {
        this.connection = connection;
        scope = new HttpScope(connection.url());
        redirects = new Redirects(connection, scope);
        client = Outbound.client().readTimeout(patience).writeTimeout(patience).build();
    }

    /** Makes a value safe in a path segment or a query. */
    public static String escape(String value) {
        return URLEncoder.encode(value, UTF_8).replace("+", "%20");
    }

    /** Whether a request that failed so may have been taken: it left, and no answer came. */
    public static boolean mayHaveArrived(Failure failure) {
        Throwable cause = failure.getCause();
        return cause != null
                && failure.code() == HttpError.HTTP_UNAVAILABLE
                && !(cause instanceof ConnectException || cause instanceof UnknownHostException);
    }

    /** Fails unless the answer is all of the data, or all of a page that leads on to the rest. */
    public Download get(String path, Map<String, String> headers) {
        return download(request(path, headers).build());
    }

    /** The page that follows one whose {@link Download#next()} is present, asked for with the same headers. */
    public Download getNext(Download page) {
        HttpUrl target = page.nextUrl();
        if (target == null || !scope.contains(target)) {
            throw failure(
                    HttpError.HTTP_REDIRECT,
                    "has its next page outside its url" + (target == null ? "" : ", at " + target.redact()),
                    null);
        }
        return download(page.request().newBuilder().url(target).build());
    }

    /** Gives the status. */
    public int send(String method, String path, Map<String, String> headers, String contentType, Path body) {
        return send(method, path, headers, RequestBody.create(body.toFile(), mediaType(contentType, headers)));
    }

    /** Gives the status. */
    public int send(String method, String path, Map<String, String> headers, String contentType, byte[] body) {
        return send(method, path, headers, RequestBody.create(body, mediaType(contentType, headers)));
    }

    /** Throws if no request could be made of this path and these headers. It sends nothing. */
    public void check(String path, Map<String, String> headers) {
        request(path, headers);
    }

    /** Aborts the latest call. Any thread may do so. */
    @Override
    public void close() {
        Call call = latest;
        if (call != null) {
            call.cancel();
        }
    }

    /** Many servers have nothing at their base URL, so only a denial or an outage counts against them. */
    public String probe() {
        try (Response response = call(request("", Map.of()).head().build())) {
            HttpError error = HttpError.ofStatus(response.code());
            if (error == HttpError.HTTP_DENIED || error == HttpError.HTTP_UNAVAILABLE) {
                throw failure(error, "answered " + response.code(), null);
            }
            return "The server answers (status %s)".formatted(response.code());
        }
    }

    private Download download(Request request) {
        Redirects.Trail trail = redirects.follow(request, this::call);
        Response response = trail.hasLeft() ? successfulElsewhere(trail.last()) : successful(trail.last());
        Download download = new Download(trail.own(), response);
        Optional<String> lack = download.lack();
        if (lack.isPresent()) {
            response.close();
            throw failure(HttpError.HTTP_INCOMPLETE, "answered %s%s".formatted(response.code(), lack.get()), null);
        }
        return download;
    }

    private int send(String method, String path, Map<String, String> headers, RequestBody body) {
        try (Response response = redirects
                .follow(request(path, headers).method(method, body).build(), this::call)
                .last()) {
            return (Redirects.isReceipt(response) ? response : successful(response)).code();
        }
    }

    private static @Nullable MediaType mediaType(String usual, Map<String, String> headers) {
        return headers.keySet().stream().anyMatch("Content-Type"::equalsIgnoreCase) ? null : MediaType.parse(usual);
    }

    /** The connection's own headers win, so that its users can't swap its credentials. */
    private Request.Builder request(String path, Map<String, String> headers) {
        Request.Builder request = new Request.Builder().url(scope.resolve(path)).header("User-Agent", "Millrace");
        headers.forEach((name, value) -> set(request, name, value));
        mapOf(connection.headers()).forEach((name, secret) -> set(request, name, reveal(name, secret)));
        return request;
    }

    /** A package brings a connection without its secrets. */
    private String reveal(String header, @Nullable Secret secret) {
        if (secret == null) {
            throw new Failure(
                    HttpError.HTTP_INVALID_HEADER,
                    "Connection '%s' has no value for its header '%s'; save it with one"
                            .formatted(connection.name(), header));
        }
        return secret.reveal();
    }

    private void set(Request.Builder request, String name, String value) {
        if (!HttpConnection.isHeaderName(name) || !HEADER_VALUE.matcher(value).matches()) {
            throw failure(HttpError.HTTP_INVALID_HEADER, "can't be sent the header '%s'".formatted(name), null);
        }
        request.header(name, value);
    }

    private Response call(Request request) {
        Call call = client.newCall(request);
        latest = call;
        try {
            return call.execute();
        } catch (IOException e) {
            boolean untrusted = e instanceof SSLPeerUnverifiedException || e.getCause() instanceof CertificateException;
            throw failure(
                    untrusted ? HttpError.HTTP_UNTRUSTED : HttpError.HTTP_UNAVAILABLE,
                    "gave no answer (%s)".formatted(e.getMessage()),
                    e);
        }
    }

    private Response successful(Response response) {
        if (response.isSuccessful()) {
            return response;
        }
        try (response) {
            HttpError error = HttpError.ofStatus(response.code());
            Optional<Duration> pause = retryAfter(response);
            if (error == HttpError.HTTP_UNAVAILABLE && pause.isPresent()) {
                String what = "answered %s and asks for a wait of %s s"
                        .formatted(response.code(), pause.get().toSeconds());
                throw new Throttled(HttpError.HTTP_THROTTLED.message(connection, what), pause.get());
            }
            throw failure(error, "answered " + response.code() + reason(response), null);
        }
    }

    /** The other host's reason may repeat the signed address. Its 404 does not say that the connection has no such data. */
    private Response successfulElsewhere(Response response) {
        if (response.isSuccessful()) {
            return response;
        }
        response.close();
        throw failure(
                HttpError.ofStatus(response.code()) == HttpError.HTTP_UNAVAILABLE
                        ? HttpError.HTTP_UNAVAILABLE
                        : HttpError.HTTP_REDIRECT,
                "redirects to %s, which is sent no credentials and answered %s"
                        .formatted(response.request().url().redact(), response.code()),
                null);
    }

    /** Seconds, or a date on the server's own clock. A wait of nothing leaves the caller to its usual back-off. */
    private static Optional<Duration> retryAfter(Response response) {
        String seconds = response.header("Retry-After", "");
        Instant now = requireNonNullElse(
                response.headers().getInstant("Date"), Instant.ofEpochMilli(response.receivedResponseAtMillis()));
        Optional<Duration> pause = seconds.matches("\\d{1,9}")
                ? Optional.of(Duration.ofSeconds(Long.parseLong(seconds)))
                : Optional.ofNullable(response.headers().getInstant("Retry-After"))
                        .map(until -> Duration.between(now, until));
        return pause.filter(wait -> wait.compareTo(Duration.ZERO) > 0);
    }

    /** The start of an API's explanation. A denial's is left out, since it tends to repeat the credentials. */
    private String reason(Response response) {
        if (response.code() == 407) {
            return " (a proxy wants a login, which is set in MILLRACE_PROXY_USER and _PASSWORD)";
        }
        if (HttpError.ofStatus(response.code()) != HttpError.HTTP_REFUSED
                || response.header("Content-Type", "").contains("html")) {
            return "";
        }
        try {
            String text = Redactor.of(connection)
                    .clean(response.peekBody(64 * 1024).string())
                    .replaceAll("[\\s\\p{Cntrl}]+", " ")
                    .strip();
            return text.isEmpty() ? "" : " (%s)".formatted(text.substring(0, Math.min(text.length(), EXCERPT_CHARS)));
        } catch (IOException unreadable) {
            return "";
        }
    }

    private Failure failure(HttpError error, String what, @Nullable Throwable cause) {
        return error.at(connection, what, cause);
    }
}
