package dev.millrace.model.builder;

import static dev.millrace.model.json.Fields.invalid;

import com.fasterxml.jackson.annotation.JsonCreator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A column, a constant or an SQL expression, optionally cast, aggregated and named. A column's name alone will do. */
public record Term(
        @Nullable String column,
        @Nullable String value,
        @Nullable String expression,
        @Nullable CastType type,
        @Nullable Aggregate aggregate,
        @Nullable String as) {
    public enum Aggregate {
        COUNT,
        COUNT_DISTINCT,
        SUM,
        AVERAGE,
        MIN,
        MAX
    }

    public Term {
        long sources =
                Stream.of(column, value, expression).filter(Objects::nonNull).count();
        if (sources > 1 || (sources == 0 && aggregate != Aggregate.COUNT)) {
            throw invalid("", "INVALID_VALUE", "This needs exactly one of the keys column, value, expression");
        }
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Term of(String column) {
        return new Term(column, null, null, null, null, null);
    }
}
