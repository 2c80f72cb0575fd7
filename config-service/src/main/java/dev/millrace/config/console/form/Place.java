package dev.millrace.config.console.form;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.model.failure.Problem;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A place in a document.
 *
 * @param path as a {@link Problem} spells it
 */
public record Place(@Nullable Place parent, JsonPointer pointer, String path, JsonNode value) {
    public static Place root(JsonNode document) {
        return new Place(null, JsonPointer.empty(), "", document);
    }

    public Place at(String key) {
        return new Place(this, pointer.appendProperty(key), path.isEmpty() ? key : path + "." + key, value.path(key));
    }

    public Place at(int index) {
        return new Place(this, pointer.appendIndex(index), path + "[" + index + "]", value.path(index));
    }

    /** This place and those around it, from the inside out. */
    public Stream<Place> outwards() {
        return Stream.iterate(this, Objects::nonNull, Place::parent);
    }

    /** The text under a key of the nearest mapping around that has one; else empty. */
    public String nearest(String key) {
        return outwards()
                .map(place -> place.value.path(key))
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .findFirst()
                .orElse("");
    }

    boolean isUnset() {
        return value.isMissingNode() || value.isNull();
    }

    boolean covers(Problem problem) {
        return path.isEmpty() || Stream.of(".", "[").anyMatch(next -> (problem.path() + next).startsWith(path + next));
    }
}
