package dev.millrace.model.json;

import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.failure.Problem;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What records use to check themselves. A refusal becomes a problem with the field's whole path. */
public final class Fields {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.-]{0,127}");

    private Fields() {}

    public static <T> T required(@Nullable T value, String field) {
        if (value == null || (value instanceof String text && text.isBlank())) {
            throw invalid(field, "MISSING_FIELD", "'%s' is required; add it".formatted(field));
        }
        return value;
    }

    /** The permanent name of a definition. */
    public static String definitionName(@Nullable String name) {
        String given = required(name, "name");
        if (!NAME.matcher(given).matches()) {
            throw invalid(
                    "name",
                    "INVALID_NAME",
                    "'%s' can't be a name; use up to 128 letters, digits, '_', '-' and '.', and put free text in 'title'"
                            .formatted(given));
        }
        return given;
    }

    public static <T> List<T> listOf(@Nullable List<T> items) {
        if (items != null && items.stream().anyMatch(Objects::isNull)) {
            throw invalid("", "INVALID_VALUE", "A list here has an empty item; fill it in or remove it");
        }
        return items == null ? List.of() : List.copyOf(items);
    }

    /** The items of the list under {@code field}, if no two have the same value under {@code key}. */
    public static <T> List<T> distinct(List<T> items, Function<T, String> keyOf, String field, String key) {
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < items.size(); i++) {
            String value = keyOf.apply(items.get(i));
            if (!seen.add(value)) {
                throw invalid(
                        "%s[%s]%s".formatted(field, i, key.isEmpty() ? "" : "." + key),
                        "DUPLICATE_NAME",
                        "'%s' is used twice here; rename or remove one".formatted(value));
            }
        }
        return items;
    }

    /** An unmodifiable copy in the same order. */
    public static <K, V> Map<K, V> mapOf(@Nullable Map<K, V> entries) {
        return entries == null ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(entries));
    }

    public static InvalidDefinition invalid(String field, String code, String message) {
        return new InvalidDefinition(List.of(new Problem(field, code, message)));
    }

    /** How a constant is written in YAML and JSON: {@code RELATIVE_DATE} is {@code relativeDate}. */
    public static String spelling(Enum<?> constant) {
        return camelCase(constant.name());
    }

    static String camelCase(String constant) {
        return Pattern.compile("_(.)")
                .matcher(constant.toLowerCase(Locale.ROOT))
                .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));
    }
}
