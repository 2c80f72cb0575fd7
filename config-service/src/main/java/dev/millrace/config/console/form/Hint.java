package dev.millrace.config.console.form;

import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.mapOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.model.json.Json;
import dev.millrace.model.json.YamlText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The words and manners of a field, from {@code console/fields.yaml}, which explains each. A field needs none.
 */
record Hint(
        String label,
        @Nullable String help,
        @Nullable String example,
        @Nullable String item,
        @Nullable String key,
        @JsonProperty("default") @Nullable String standard,
        @Nullable Pick pick,
        @Nullable Pick pickKey,
        Map<String, String> options,
        List<String> suggest,
        Map<String, List<String>> unless,
        @Nullable JsonNode seed,
        @Nullable String pairedWith,
        boolean derived,
        boolean first,
        boolean rare,
        boolean code,
        boolean lines,
        boolean keepsEmpty,
        boolean ticks,
        boolean redraws,
        boolean previews) {
    static final JsonNode ALL = load();
    static final Hint NONE =
            Json.PUBLIC.bind(JsonNodeFactory.instance.objectNode().put("label", "Value"), Hint.class);

    private static final Map<String, Hint> MERGED = new ConcurrentHashMap<>();

    Hint {
        options = mapOf(options);
        suggest = listOf(suggest);
        unless = mapOf(unless);
    }

    /** What is said of {@code owner.name}, over what is said of every field with that name. */
    static Hint of(String owner, String name) {
        return MERGED.computeIfAbsent(owner + "." + name, qualified -> {
            ObjectNode merged = JsonNodeFactory.instance.objectNode().put("label", words(name));
            Stream.of(owner.equals("variant") ? qualified : name, qualified)
                    .forEach(key -> ALL.path(key).forEachEntry(merged::set));
            return Json.PUBLIC.bind(merged, Hint.class);
        });
    }

    /** {@code maxStringLength} is "Max string length". */
    static String words(String name) {
        String spaced = name.replaceAll("(?<=[a-z])(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
        return spaced.substring(0, 1).toUpperCase(Locale.ROOT) + spaced.substring(1);
    }

    /** What one of a list's or a mapping's members is called. */
    String member() {
        return requireNonNullElse(item, "item");
    }

    /** What a menu or a switch calls a value. */
    String labelOf(String value) {
        return options.getOrDefault(
                value,
                switch (value) {
                    case "true" -> "Yes";
                    case "false" -> "No";
                    default -> value.isEmpty() ? "—" : words(value);
                });
    }

    /** Whether the value of another key makes the field pointless. */
    boolean ruledOutBy(JsonNode siblings) {
        return unless.entrySet().stream()
                .anyMatch(rule -> siblings.hasNonNull(rule.getKey())
                        && (rule.getValue().isEmpty()
                                || rule.getValue()
                                        .contains(siblings.get(rule.getKey()).asText())));
    }

    private static JsonNode load() {
        try (InputStream in = requireNonNull(Hint.class.getResourceAsStream("/console/fields.yaml"))) {
            return YamlText.document(new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
