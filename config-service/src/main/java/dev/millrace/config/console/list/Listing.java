package dev.millrace.config.console.list;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One page of a list, with all that the {@code list} tag draws around it. */
public record Listing<T>(
        List<T> items,
        ListAddress address,
        List<Choice> filters,
        Paging paging,
        Set<String> favourites,
        List<View> views) {
    public record Choice(
            String parameter,
            String label,
            List<String> options,
            @Nullable String chosen) {}

    public record Paging(
            String summary,
            @Nullable String previous,
            @Nullable String next) {}

    public record View(String name, String href) {}

    public <R> Listing<R> map(Function<T, R> row) {
        return new Listing<>(items.stream().map(row).toList(), address, filters, paging, favourites, views);
    }

    /** Whether a search or a filter may be hiding items. */
    public boolean narrowed() {
        return !address.parameters().isEmpty();
    }
}
