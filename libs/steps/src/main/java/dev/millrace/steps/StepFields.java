package dev.millrace.steps;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.listOf;

import dev.millrace.model.parameter.DotNetFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The checks that the steps' records share. */
final class StepFields {
    private StepFields() {}

    static <T> List<T> nonEmpty(@Nullable List<T> items, String field) {
        if (items == null || items.isEmpty()) {
            throw invalid(field, "MISSING_FIELD", "'%s' needs at least one item; add it".formatted(field));
        }
        return listOf(items);
    }

    /** A required value that may be blank, as a separator may. */
    static String text(@Nullable String value, String field) {
        if (value == null) {
            throw invalid(field, "MISSING_FIELD", "'%s' is required; write \"\" for empty text".formatted(field));
        }
        return value;
    }

    /** Names for new columns: none is blank, and no two are alike. */
    static List<String> newNames(List<String> names, String field) {
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String name : names) {
            if (name.isBlank()) {
                throw invalid(field, "INVALID_VALUE", "A column's name can't be blank; fill it in");
            }
            if (!seen.add(name)) {
                throw invalid(
                        field, "DUPLICATE_COLUMN", "The column name '%s' stands twice; change one".formatted(name));
            }
        }
        return names;
    }

    static void notNegative(@Nullable Number value, String field) {
        if (value != null && value.longValue() < 0) {
            throw invalid(field, "INVALID_VALUE", "'%s' can't be negative; use 0 or more".formatted(field));
        }
    }

    /** Refuses unless exactly one of the values is set. {@code keys} lists them for the message. */
    static void exactlyOne(String keys, @Nullable Object... values) {
        if (Stream.of(values).filter(Objects::nonNull).count() != 1) {
            throw invalid("", "INVALID_VALUE", "This needs exactly one of the keys " + keys);
        }
    }

    static void formatOnlyForDates(@Nullable String format, @Nullable ValueType type) {
        if (format != null && type != ValueType.DATE) {
            throw invalid("format", "INVALID_VALUE", "'format' describes dates; add 'type: date' or remove it");
        }
        if (format != null) {
            DotNetFormat.parse(format);
        }
    }
}
