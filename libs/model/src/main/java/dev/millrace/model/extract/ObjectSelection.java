package dev.millrace.model.extract;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.mapOf;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** The objects that a model extract names: {@code all}, {@code none}, or each with its options. */
@JsonDeserialize(using = ObjectSelection.Parser.class)
public record ObjectSelection(boolean all, Map<String, TableOptions> named) {
    public static final ObjectSelection ALL = new ObjectSelection(true, Map.of());
    public static final ObjectSelection NONE = new ObjectSelection(false, Map.of());

    public ObjectSelection {
        Map<String, TableOptions> filled = new LinkedHashMap<>(named);
        filled.replaceAll((name, options) -> requireNonNullElse(options, TableOptions.NONE));
        named = mapOf(filled);
    }

    @JsonValue
    public Object written() {
        if (all) {
            return "all";
        }
        return named.isEmpty() ? "none" : named;
    }

    public static final class Parser extends JsonDeserializer<ObjectSelection> {
        @Override
        public ObjectSelection deserialize(JsonParser in, DeserializationContext context) throws IOException {
            if (in.isExpectedStartObjectToken()) {
                JavaType type = context.getTypeFactory()
                        .constructMapType(LinkedHashMap.class, String.class, TableOptions.class);
                return new ObjectSelection(false, context.readValue(in, type));
            }
            return switch (in.getText()) {
                case "all" -> ALL;
                case "none" -> NONE;
                default -> throw invalid("", "INVALID_VALUE", "'objects' is all, none, or a mapping such as {hcp: {}}");
            };
        }
    }
}
