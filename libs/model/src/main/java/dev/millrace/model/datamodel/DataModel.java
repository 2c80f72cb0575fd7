package dev.millrace.model.datamodel;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.mapOf;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.json.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the master data behind a connection hangs together.
 *
 * @param reference the table of reference data
 */
public record DataModel(
        String name,
        @Nullable String title,
        @Nullable String description,
        String connection,
        @Nullable String reference,
        Map<String, ModelObject> objects)
        implements Definition {

    public DataModel {
        Fields.definitionName(name);
        required(connection, "connection");
        objects = mapOf(objects);
        if (objects.isEmpty()) {
            throw invalid("objects", "MISSING_FIELD", "A data model needs an object, as in objects: {hcp: {key: id}}");
        }
        for (Map.Entry<String, ModelObject> entry : objects.entrySet()) {
            String path = "objects." + entry.getKey();
            ModelObject object = required(entry.getValue(), path);
            checkLink(objects, object.parent(), path + ".parent.object");
            checkLink(objects, object.owner(), path + ".owner.object");
        }
        for (String object : objects.keySet()) {
            withOwners(objects, object);
        }
    }

    @Override
    public Kind kind() {
        return Kind.DATA_MODEL;
    }

    public ModelObject object(String object) {
        return requireNonNull(objects.get(object), object);
    }

    public String tableOf(String object) {
        return requireNonNullElse(object(object).table(), object);
    }

    /** The object, its owner, the owner's owner and so on. */
    public List<String> withOwners(String object) {
        return withOwners(objects, object);
    }

    /** Whether the object's records can opt out, or belong to records that can. */
    public boolean masks(String object) {
        return withOwners(object).stream().anyMatch(each -> object(each).optOut() != null);
    }

    /** Each way from a record to its parent, and to the records that it owns. */
    public List<Relation> relations() {
        List<Relation> relations = new ArrayList<>();
        objects.forEach((from, object) -> {
            ModelObject.Link parent = object.parent();
            if (parent != null) {
                relations.add(new Relation(
                        from,
                        parent.column(),
                        parent.object(),
                        object(parent.object()).key()));
            }
        });
        relations.addAll(ownerships());
        return relations;
    }

    /** Each way from a record to the records that it owns. */
    public List<Relation> ownerships() {
        List<Relation> relations = new ArrayList<>();
        objects.forEach((to, object) -> {
            ModelObject.Link owner = object.owner();
            if (owner != null) {
                relations.add(
                        new Relation(owner.object(), object(owner.object()).key(), to, owner.column()));
            }
        });
        return relations;
    }

    private static void checkLink(Map<String, ModelObject> objects, ModelObject.@Nullable Link link, String path) {
        if (link != null && !objects.containsKey(link.object())) {
            throw invalid(
                    path,
                    "UNKNOWN_OBJECT",
                    "The model has no object '%s'; add it, or choose one of %s"
                            .formatted(link.object(), objects.keySet()));
        }
    }

    private static List<String> withOwners(Map<String, ModelObject> objects, String object) {
        List<String> chain = new ArrayList<>(List.of(object));
        ModelObject.Link owner = requireNonNull(objects.get(object)).owner();
        while (owner != null) {
            if (chain.contains(owner.object())) {
                throw invalid(
                        "objects." + object + ".owner",
                        "OWNER_CYCLE",
                        "'%s' ends up owning itself; use 'parent' for a hierarchy".formatted(owner.object()));
            }
            chain.add(owner.object());
            owner = requireNonNull(objects.get(owner.object())).owner();
        }
        return chain;
    }
}
