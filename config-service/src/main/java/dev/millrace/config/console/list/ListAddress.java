package dev.millrace.config.console.list;

import static java.util.stream.Collectors.joining;

import dev.millrace.config.console.Formats;
import jakarta.ws.rs.core.UriInfo;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A list's path with its search, filters and page. The URL is all the state there is, so any view can be shared. */
public record ListAddress(String path, SortedMap<String, String> parameters) {
    public static ListAddress of(UriInfo request) {
        SortedMap<String, String> parameters = new TreeMap<>();
        request.getQueryParameters()
                .forEach((name, values) -> values.stream()
                        .filter(value -> !value.isBlank())
                        .forEach(value -> parameters.put(name, value.strip())));
        return new ListAddress(request.getPath(), parameters);
    }

    public @Nullable String get(String name) {
        return parameters.get(name);
    }

    /** A whole number that is not negative; anything else counts as absent. */
    public Optional<Long> number(String name) {
        return Optional.ofNullable(get(name))
                .filter(value -> value.matches("\\d{1,15}"))
                .map(Long::valueOf);
    }

    public ListAddress with(String name, @Nullable Object value) {
        SortedMap<String, String> changed = new TreeMap<>(parameters);
        changed.compute(name, (key, old) -> value == null ? null : value.toString());
        return new ListAddress(path, changed);
    }

    public ListAddress firstPage() {
        return with("page", null).with("after", null);
    }

    public String query() {
        return parameters.entrySet().stream()
                .map(entry -> Formats.url(entry.getKey()) + "=" + Formats.url(entry.getValue()))
                .collect(joining("&"));
    }

    public String href() {
        return parameters.isEmpty() ? path : path + "?" + query();
    }
}
