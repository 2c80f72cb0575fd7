package dev.millrace.config.console.form;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.model.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * A change to a document, which a button carries.
 *
 * @param at a JSON pointer
 * @param value for a move, the item's new index
 * @param twin a second place that is changed in the same way
 */
public record Edit(
        Verb verb, String at, JsonNode value, @Nullable String twin) {
    enum Verb {
        SET,
        /** Makes sure of a mapping, to which the form adds an entry once the others have their names. */
        ENTER,
        APPEND,
        REMOVE,
        MOVE
    }

    public Edit {
        required(verb, "verb");
        if (at == null || !at.startsWith("/")) {
            throw invalid("at", "INVALID_VALUE", "The button names no field; load the page again");
        }
        value = requireNonNullElse(value, NullNode.instance);
    }

    static Edit of(Verb verb, Place place, JsonNode value) {
        return new Edit(verb, place.pointer().toString(), value, null);
    }

    Edit alsoAt(Place other) {
        return new Edit(verb, at, value, other.pointer().toString());
    }

    public String json() {
        return Json.PUBLIC.write(this);
    }

    /** Makes the change, and gives the place that should have the keyboard next. */
    String apply(ObjectNode document) {
        if (twin != null) {
            new Edit(verb, twin, value, null).apply(document);
        }
        JsonPointer pointer = JsonPointer.compile(at);
        JsonNode parent = document.at(pointer.head());
        int index = pointer.last().getMatchingIndex();
        return switch (verb) {
            case SET -> {
                set(document, pointer, value);
                yield at;
            }
            case ENTER -> {
                if (!document.at(pointer).isObject()) {
                    set(document, pointer, document.objectNode());
                }
                yield pointer.appendProperty("").toString();
            }
            case APPEND -> {
                ArrayNode items = document.at(pointer) instanceof ArrayNode present ? present : document.arrayNode();
                set(document, pointer, items.add(value));
                yield pointer.appendIndex(items.size() - 1).toString();
            }
            case REMOVE -> {
                if (parent instanceof ObjectNode object) {
                    object.remove(pointer.last().getMatchingProperty());
                } else if (parent instanceof ArrayNode items && items.remove(index) != null && items.isEmpty()) {
                    // The model refuses many an empty list, and some keys must stay to tell what a mapping is.
                    set(document, pointer.head(), NullNode.instance);
                }
                yield pointer.head().toString();
            }
            case MOVE -> {
                if (parent instanceof ArrayNode items && items.has(index) && items.has(value.asInt())) {
                    items.insert(value.asInt(), items.remove(index));
                }
                yield pointer.head().appendIndex(value.asInt()).toString();
            }
        };
    }

    private static void set(ObjectNode document, JsonPointer pointer, JsonNode value) {
        JsonNode parent = document.at(pointer.head());
        if (parent instanceof ArrayNode items && items.has(pointer.last().getMatchingIndex())) {
            items.set(pointer.last().getMatchingIndex(), value);
        } else if (parent instanceof ObjectNode object) {
            object.set(pointer.last().getMatchingProperty(), value);
        } else {
            set(
                    document,
                    pointer.head(),
                    document.objectNode().set(pointer.last().getMatchingProperty(), value));
        }
    }
}
