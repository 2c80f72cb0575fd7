package dev.millrace.model.step;

import static dev.millrace.model.json.Fields.invalid;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.json.Plugins;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Tells steps apart by their key. */
final class StepReader extends JsonDeserializer<Step> {
    private static final Map<String, Class<? extends Operation>> OPERATIONS =
            new TreeMap<>(Plugins.of(Operation.class));

    private record Common(
            @Nullable String from,
            @Nullable String as,
            @Nullable String name,
            Boolean enabled) {}

    @Override
    public Step deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        JsonNode node = context.readTree(parser);
        if (node.has("query")) {
            return context.readTreeAsValue(node, QueryStep.class);
        }
        List<String> keys = OPERATIONS.keySet().stream().filter(node::has).toList();
        if (keys.size() != 1) {
            List<String> given = node.propertyStream().map(Map.Entry::getKey).toList();
            throw invalid(
                    "",
                    "INVALID_VALUE",
                    "A step needs exactly one of the keys query, %s%s"
                            .formatted(
                                    String.join(", ", OPERATIONS.keySet()),
                                    given.isEmpty() ? "" : "; this one has " + String.join(", ", given)));
        }
        String key = keys.get(0);
        ObjectNode rest = node.deepCopy();
        JsonNode options = rest.remove(key);
        Common common = context.readTreeAsValue(rest, Common.class);
        try {
            Operation operation =
                    context.readTreeAsValue(options.isNull() ? rest.objectNode() : options, OPERATIONS.get(key));
            return new TabularStep(operation, common.from(), common.as(), common.name(), common.enabled());
        } catch (JsonMappingException | InvalidDefinition e) {
            throw JsonMappingException.wrapWithPath(e, node, key);
        }
    }
}
