package dev.millrace.config.definition;

import static dev.millrace.model.json.Fields.invalid;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import dev.millrace.model.connection.Connection;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.json.Json;
import dev.millrace.model.secret.Secret;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Secrets are write-only, so a save that leaves one out keeps the stored one. */
final class KeptSecrets {
    /** Other ways to log in: giving one of them drops the stored other. */
    private static final List<String> LOGINS = List.of("password", "privateKey");

    private KeptSecrets() {}

    static Definition merge(Definition given, Definition stored) {
        if (Json.secretsIn(stored).isEmpty()) {
            return given;
        }
        ObjectNode tree = (ObjectNode) Json.REVEALED.tree(given);
        ObjectNode old = (ObjectNode) Json.MARKED.tree(stored);
        if (LOGINS.stream().anyMatch(tree::hasNonNull)) {
            old.remove(LOGINS).remove("passphrase");
        }
        if (tree.hasNonNull("secretKey") || tree.hasNonNull("identity")) {
            old.remove(List.of("secretKey", "sessionToken"));
        }
        List<String> kept = new ArrayList<>();
        if (given.getClass() == stored.getClass()) {
            fill(tree, old, kept);
            refuseLossByRenaming(tree.path("parameters"), old.path("parameters"));
        }
        if (!kept.isEmpty()
                && given instanceof Connection now
                && stored instanceof Connection before
                && !now.address().equals(before.address())) {
            throw invalid(
                    kept.get(0),
                    "SECRET_NEEDED",
                    "The address has changed, so the stored '%s' is not sent there; give it again"
                            .formatted(kept.get(0)));
        }
        return Json.REVEALED.bind(tree, given.kind().type());
    }

    /** A stored value that goes while an empty encrypted parameter comes looks like a change of name, which would lose it. */
    private static void refuseLossByRenaming(JsonNode given, JsonNode stored) {
        Optional<String> gone = stored.valueStream()
                .filter(old -> old.path("value") instanceof POJONode && !hasNamesake(old, given))
                .map(old -> old.path("name").asText())
                .findFirst();
        for (int index = 0; gone.isPresent() && index < given.size(); index++) {
            JsonNode parameter = given.get(index);
            if (parameter.path("type").asText().equals("encrypted")
                    && !parameter.hasNonNull("value")
                    && !hasNamesake(parameter, stored)) {
                throw invalid(
                        "parameters[%s].value".formatted(index),
                        "SECRET_NEEDED",
                        "The value stored as '%s' does not pass to '%s'; give it again, or remove the old parameter in a save of its own"
                                .formatted(gone.get(), parameter.path("name").asText()));
            }
        }
    }

    private static boolean hasNamesake(JsonNode parameter, JsonNode others) {
        return others.valueStream().anyMatch(other -> other.path("name").equals(parameter.path("name")));
    }

    /** Items of a list are matched by name. An entry of a map is kept only if its key is given, with no value. */
    private static void fill(JsonNode given, JsonNode stored, List<String> kept) {
        if (given instanceof ArrayNode items) {
            items.forEach(item -> stored.forEach(old -> {
                if (item.has("name")
                        && item.get("name").equals(old.get("name"))
                        && item.path("type").equals(old.path("type"))) {
                    fill(item, old, kept);
                }
            }));
        } else if (given instanceof ObjectNode object) {
            stored.forEachEntry((field, old) -> {
                boolean leftOut = object.path(field).isNull() || (!object.has(field) && object.has("type"));
                if (old instanceof POJONode marked && marked.getPojo() instanceof Secret secret && leftOut) {
                    object.put(field, secret.held());
                    kept.add(field);
                } else if (field.equals("headers") && !object.has(field)) {
                    old.fieldNames()
                            .forEachRemaining(
                                    name -> object.withObjectProperty(field).putNull(name));
                    fill(object.path(field), old, kept);
                } else {
                    fill(object.path(field), old, kept);
                }
            });
        }
    }
}
