package dev.millrace.model.definition;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;

/**
 * How a definition's file names an environment variable: <code>${NAME}</code>, or <code>$${NAME}</code> for that very
 * text. The command fills variables anywhere. The server fills none, and so guards the places where an unfilled one
 * would replace a working login.
 */
public final class Variables {
    /** Its groups are the escape, the name, and whatever follows it, such as {@code :-default} or {@code .password}. */
    public static final Pattern PATTERN = Pattern.compile("(\\$?)\\$\\{([A-Za-z_]\\w*)([^\\w}\\n][^}\\n]*|)}");

    private static final Set<String> FREE_TEXT = Set.of("title", "description");

    private Variables() {}

    /** Makes a text stand for itself. */
    public static String escape(String text) {
        return PATTERN.matcher(text).replaceAll("\\$$0");
    }

    /** A copy in which the guarded texts stand for themselves. */
    public static JsonNode escapeGuarded(JsonNode document) {
        return changeGuarded(document, (path, text) -> escape(text));
    }

    /**
     * A copy with other texts in the guarded places: a connection's settings, and the values of encrypted parameters.
     *
     * @param change gives the new text from the path and the old one
     */
    public static JsonNode changeGuarded(JsonNode document, BinaryOperator<String> change) {
        JsonNode copy = document.deepCopy();
        if (copy.path("kind").asText().equals(Kind.CONNECTION.label())) {
            copy.forEachEntry((field, value) -> {
                if (!FREE_TEXT.contains(field)) {
                    change(copy, field, "", change);
                }
            });
        }
        JsonNode parameters = copy.path("parameters");
        for (int index = 0; index < parameters.size(); index++) {
            if (parameters.path(index).path("type").asText().equals("encrypted")) {
                change(parameters.path(index), "value", "parameters[%s].".formatted(index), change);
            }
        }
        return copy;
    }

    private static void change(JsonNode parent, String field, String prefix, BinaryOperator<String> change) {
        JsonNode value = parent.path(field);
        if (value.isTextual()) {
            ((ObjectNode) parent).put(field, change.apply(prefix + field, value.textValue()));
        }
        value.forEachEntry((inner, ignored) -> change(value, inner, prefix + field + ".", change));
    }
}
