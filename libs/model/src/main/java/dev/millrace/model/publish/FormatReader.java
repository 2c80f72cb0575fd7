package dev.millrace.model.publish;

import static dev.millrace.model.json.Fields.invalid;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.model.failure.InvalidDefinition;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Tells formats apart by {@code type}, and says whose option one is that the type lacks. */
final class FormatReader extends JsonDeserializer<Format> {
    private static final List<String> KEYS = Stream.concat(Stream.of("type"), Formats.options().keySet().stream())
            .toList();

    @Override
    public Format deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        if (!(context.readTree(parser) instanceof ObjectNode written)) {
            throw invalid(
                    "",
                    "INVALID_VALUE",
                    "This must be a mapping, as in {type: ...}; its keys are " + String.join(", ", KEYS));
        }
        String type = Formats.typeOf(written);
        if (!Formats.TYPES.containsKey(type)) {
            throw invalid("type", "INVALID_VALUE", "This must be one of " + String.join(", ", Formats.TYPES.keySet()));
        }
        ObjectNode options = written.objectNode();
        for (Map.Entry<String, JsonNode> option : written.properties()) {
            String key = option.getKey();
            if (!KEYS.contains(key)) {
                throw UnrecognizedPropertyException.from(parser, Format.class, key, List.<Object>copyOf(KEYS));
            } else if (Formats.having(key).contains(type)) {
                options.set(key, option.getValue());
            } else if (!key.equals("type") && !option.getValue().isNull()) {
                throw misplaced(key, type);
            }
        }
        return context.readTreeAsValue(options, Formats.TYPES.get(type));
    }

    private static InvalidDefinition misplaced(String option, String type) {
        return invalid(
                option,
                "INVALID_VALUE",
                "'%s' is an option of %s; remove it from a format of type %s"
                        .formatted(option, Formats.inWords(Formats.having(option)), type));
    }
}
