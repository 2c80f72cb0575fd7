package dev.millrace.config.console.form;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.config.console.form.FieldType.Group;
import dev.millrace.config.console.form.FieldType.Property;
import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A key that one record of a document may have. */
record Slot(Place record, Group group, Property property) {
    /** Those of the record at a place and of every record within it, from the outside in. */
    static Stream<Slot> within(Place at, @Nullable FieldType type) {
        if (at.isUnset()) {
            return Stream.empty();
        } else if (type instanceof Group group) {
            List<Slot> own = of(at, group);
            return Stream.concat(
                    own.stream(),
                    own.stream()
                            .flatMap(slot -> within(slot.at(), slot.property().type())));
        } else if (type instanceof FieldType.OneOf oneOf) {
            return oneOf.variantOf(at.value()).stream().flatMap(variant -> within(at, variant.type()));
        } else if (type instanceof FieldType.Many many) {
            return IntStream.range(0, at.value().size()).boxed().flatMap(index -> within(at.at(index), many.item()));
        } else if (type instanceof FieldType.Mapping mapping) {
            return at.value().propertyStream().flatMap(entry -> within(at.at(entry.getKey()), mapping.value()));
        }
        return Stream.empty();
    }

    static List<Slot> of(Place record, Group group) {
        return group.properties().get().stream()
                .map(property -> new Slot(record, group, property))
                .toList();
    }

    /** The mapping that has the key. */
    Place holder() {
        return property.within() == null ? record : record.at(property.within());
    }

    Place at() {
        return holder().at(property.name());
    }

    /** For a key whose default follows from other keys, that default; nothing while the record is unfinished. */
    Optional<String> derivedDefault() {
        if (!property.hint().derived() || !(record.value() instanceof ObjectNode keys)) {
            return Optional.empty();
        }
        try {
            Object filled = Json.PUBLIC.bind(keys.deepCopy().without(List.of("kind", property.name())), group.source());
            return Optional.of(Json.PUBLIC.tree(filled).path(property.name()).asText());
        } catch (InvalidDefinition unfinished) {
            return Optional.empty();
        }
    }
}
