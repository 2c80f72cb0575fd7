package dev.millrace.model.builder;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.listOf;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tests of one column that must all hold, or a group of criteria under {@code any} or {@code all}. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Criterion(
        @Nullable String column,
        @Nullable CastType type,
        @JsonProperty("equals") @Nullable String equalTo,
        @Nullable String lessThan,
        @Nullable String atMost,
        @Nullable String greaterThan,
        @Nullable String atLeast,
        @Nullable List<String> oneOf,
        @Nullable String contains,
        @Nullable String startsWith,
        @Nullable Boolean blank,
        @Nullable List<Criterion> any,
        @Nullable List<Criterion> all,
        @Nullable Boolean not) {
    public Criterion {
        boolean tests = Stream.of(equalTo, lessThan, atMost, greaterThan, atLeast, oneOf, contains, startsWith, blank)
                .anyMatch(Objects::nonNull);
        if (Stream.of(column, any, all).filter(Objects::nonNull).count() != 1 || tests != (column != null)) {
            throw invalid("", "INVALID_VALUE", """
                    This needs 'any', 'all', or 'column' with a test: equals, lessThan, atMost, greaterThan, atLeast, \
                    oneOf, contains, startsWith or blank""");
        }
        oneOf = filled(oneOf, "oneOf");
        any = filled(any, "any");
        all = filled(all, "all");
    }

    private static <T> @Nullable List<T> filled(@Nullable List<T> items, String field) {
        if (items != null && items.isEmpty()) {
            throw invalid(field, "INVALID_VALUE", "The list is empty; add an item or remove it");
        }
        return items == null ? null : listOf(items);
    }
}
