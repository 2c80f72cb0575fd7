package dev.millrace.model.connection;

import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.mapOf;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.json.Fields;
import dev.millrace.model.secret.Secret;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A base URL. The values of {@code headers} are secrets; one that is saved as null keeps its stored value. A save with
 * no {@code headers} keeps them all, and one with an empty mapping removes them.
 *
 * @param redirectHosts where a download may be sent on to, with no credentials
 */
public record HttpConnection(
        String name,
        @Nullable String title,
        @Nullable String description,
        String url,
        @Nullable Map<String, Secret> headers,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> redirectHosts)
        implements Connection {
    public HttpConnection {
        Fields.definitionName(name);
        HttpAddress.check(url, "url");
        redirectHosts = listOf(redirectHosts);
        HostPatterns.check(redirectHosts, "redirectHosts");
        if (headers != null) {
            headers = mapOf(headers);
            checkHeaderNames(headers.keySet());
        }
    }

    public HttpConnection(
            String name,
            @Nullable String title,
            @Nullable String description,
            String url,
            @Nullable Map<String, Secret> headers) {
        this(name, title, description, url, headers, List.of());
    }

    /** The headers that frame a request are the client's to set. */
    public static boolean isHeaderName(String name) {
        return name.matches("[\\w!#$%&'*+.^`|~-]+")
                && !name.matches("(?i)host|content-length|transfer-encoding|connection");
    }

    /** Checks the keys of a definition's field {@code headers}. */
    public static void checkHeaderNames(Set<String> names) {
        for (String name : names) {
            if (!isHeaderName(name)) {
                throw Fields.invalid(
                        "headers." + name,
                        "INVALID_VALUE",
                        "'%s' is no header that can be set; use a name such as X-Api-Key".formatted(name));
            }
        }
    }

    @Override
    public String address() {
        return url;
    }

    @Override
    public List<Problem> warnings() {
        return mapOf(headers).entrySet().stream()
                .filter(header -> header.getValue() == null)
                .map(header -> new Problem(
                        "headers." + header.getKey(),
                        "SECRET_NEEDED",
                        "No request can be sent; give '%s' its value".formatted(header.getKey())))
                .toList();
    }
}
