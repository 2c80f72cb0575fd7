package dev.millrace.model.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says where a text is in a document, by the names that its author gave. */
final class Places {
    private Places() {}

    /** As in {@code 'headers.X-Key' of 'crm'}. */
    static String of(String text, JsonNode document) {
        return find(text, document, null, "").findFirst().orElseThrow();
    }

    /** @param owner the name of the outermost named object so far, from which the path counts */
    private static Stream<String> find(String text, JsonNode node, @Nullable String owner, String path) {
        if (text.equals(node.textValue())) {
            return Stream.of("'%s'%s".formatted(path.substring(1), owner == null ? "" : " of '" + owner + "'"));
        }
        if (node.isArray()) {
            return node.valueStream()
                    .flatMap(item -> find(
                            text, item, owner, path + "." + item.path("name").asText()));
        }
        String name = node.path("name").textValue();
        if (owner == null && name != null && !name.equals(text)) {
            return find(text, node, name, "");
        }
        return node.propertyStream().flatMap(field -> find(text, field.getValue(), owner, path + "." + field.getKey()));
    }
}
