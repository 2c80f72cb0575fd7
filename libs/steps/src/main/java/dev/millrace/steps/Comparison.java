package dev.millrace.steps;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.millrace.model.step.ColumnRef;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One test of one column. {@code equalTo} is written {@code equals}. */
public record Comparison(
        ColumnRef column,
        ValueType type,
        @Nullable String format,
        @JsonProperty("equals") @Nullable String equalTo,
        @Nullable List<String> oneOf,
        @Nullable String lessThan,
        @Nullable String atMost,
        @Nullable String greaterThan,
        @Nullable String atLeast,
        @Nullable String contains,
        @Nullable String startsWith,
        @Nullable String endsWith,
        @Nullable String matches,
        @Nullable Boolean blank,
        Boolean trim,
        Boolean ignoreCase,
        Boolean not)
        implements Condition {
    /** In the order of the components. */
    public enum Operator {
        EQUALS,
        ONE_OF,
        LESS_THAN,
        AT_MOST,
        GREATER_THAN,
        AT_LEAST,
        CONTAINS,
        STARTS_WITH,
        ENDS_WITH,
        MATCHES,
        BLANK
    }

    public Comparison {
        required(column, "column");
        StepFields.exactlyOne(
                "equals, oneOf, lessThan, atMost, greaterThan, atLeast, contains, startsWith, endsWith, matches, blank",
                equalTo,
                oneOf,
                lessThan,
                atMost,
                greaterThan,
                atLeast,
                contains,
                startsWith,
                endsWith,
                matches,
                blank);
        oneOf = oneOf == null ? null : StepFields.nonEmpty(oneOf, "oneOf");
        if (type == null && Stream.of(lessThan, atMost, greaterThan, atLeast).anyMatch(Objects::nonNull)) {
            throw invalid(
                    "type",
                    "MISSING_FIELD",
                    "As text, 10 is less than 9; say how to compare with 'type: number', 'date' or 'text'");
        }
        type = requireNonNullElse(type, ValueType.TEXT);
        trim = requireNonNullElse(trim, false);
        ignoreCase = requireNonNullElse(ignoreCase, false);
        not = requireNonNullElse(not, false);
        StepFields.formatOnlyForDates(format, type);
        if (type != ValueType.TEXT
                && Stream.of(contains, startsWith, endsWith, matches).anyMatch(Objects::nonNull)) {
            throw invalid(
                    "type", "INVALID_VALUE", "contains, startsWith, endsWith and matches test text; remove 'type'");
        }
    }

    public Operator operator() {
        List<@Nullable Object> values = Arrays.asList(
                equalTo, oneOf, lessThan, atMost, greaterThan, atLeast, contains, startsWith, endsWith, matches, blank);
        return Operator.values()[
                (int) values.stream().takeWhile(Objects::isNull).count()];
    }

    /** The values that the column is compared with; none for {@code blank}. */
    public List<String> operands() {
        return oneOf != null
                ? oneOf
                : Stream.of(equalTo, lessThan, atMost, greaterThan, atLeast, contains, startsWith, endsWith, matches)
                        .filter(Objects::nonNull)
                        .toList();
    }

    @Override
    public List<Comparison> comparisons() {
        return List.of(this);
    }
}
