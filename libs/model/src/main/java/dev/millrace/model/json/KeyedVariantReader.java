package dev.millrace.model.json;

import static dev.millrace.model.json.Fields.invalid;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads an interface that is marked {@link KeyedVariants}. */
final class KeyedVariantReader extends JsonDeserializer<Object> {
    private final Map<String, Class<?>> variants = new LinkedHashMap<>();

    KeyedVariantReader(Class<?> sealed) {
        for (Class<?> variant : sealed.getPermittedSubclasses()) {
            variants.put(variant.getRecordComponents()[0].getName(), variant);
        }
    }

    @Override
    public Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        JsonNode node = context.readTree(parser);
        List<String> keys = variants.keySet().stream().filter(node::has).toList();
        if (keys.size() != 1) {
            throw invalid(
                    "", "INVALID_VALUE", "This needs exactly one of the keys " + String.join(", ", variants.keySet()));
        }
        return context.readTreeAsValue(node, variants.get(keys.get(0)));
    }
}
