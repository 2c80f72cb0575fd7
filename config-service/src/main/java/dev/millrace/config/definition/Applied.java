package dev.millrace.config.definition;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a save did, or would do. */
public record Applied(List<Change> changes, List<Problem> warnings) {
    public enum Action {
        CREATED,
        UPDATED,
        UNCHANGED
    }

    /** @param fields of an update, the top-level keys whose values differ */
    public record Change(
            Kind kind,
            String name,
            Action action,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> fields) {
        static Change of(Definition saved, Optional<Definition> stored) {
            if (stored.isEmpty()) {
                return new Change(saved.kind(), saved.name(), Action.CREATED, List.of());
            }
            JsonNode now = Json.REVEALED.tree(saved);
            JsonNode before = Json.REVEALED.tree(stored.get());
            List<String> fields = Stream.concat(now.propertyStream(), before.propertyStream())
                    .map(Map.Entry::getKey)
                    .distinct()
                    .filter(field -> !now.path(field)
                            .toString()
                            .equals(before.path(field).toString()))
                    .toList();
            return new Change(saved.kind(), saved.name(), fields.isEmpty() ? Action.UNCHANGED : Action.UPDATED, fields);
        }
    }
}
