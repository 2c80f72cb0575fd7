package dev.millrace.api;

import static dev.millrace.model.json.Fields.invalid;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A list in a reply. If there is more, {@code next} is the value to send as {@code ?after=}. */
public record Page<T>(
        List<T> items,
        @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable String next) {
    private static final int DEFAULT_SIZE = 100;
    private static final int MAX_SIZE = 1000;

    public static <T> Page<T> whole(List<T> items) {
        return new Page<>(items, null);
    }

    /** The page size for a {@code ?limit=}. */
    public static int size(@Nullable Integer limit) {
        if (limit != null && (limit < 1 || limit > MAX_SIZE)) {
            throw invalid("limit", "INVALID_VALUE", "'limit' must be from 1 to " + MAX_SIZE);
        }
        return requireNonNullElse(limit, DEFAULT_SIZE);
    }

    /** From up to {@code size + 1} items, the last of which only shows that there is more. */
    public static <T> Page<T> of(List<T> fetched, int size, Function<T, String> key) {
        return fetched.size() <= size
                ? whole(fetched)
                : new Page<>(fetched.subList(0, size), key.apply(fetched.get(size - 1)));
    }

    public <R> Page<R> map(Function<T, R> view) {
        return new Page<>(items.stream().map(view).toList(), next);
    }
}
