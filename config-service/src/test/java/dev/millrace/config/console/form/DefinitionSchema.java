package dev.millrace.config.console.form;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.config.console.form.FieldType.Group;
import dev.millrace.config.console.form.FieldType.Many;
import dev.millrace.config.console.form.FieldType.Mapping;
import dev.millrace.config.console.form.FieldType.OneOf;
import dev.millrace.config.console.form.FieldType.Property;
import dev.millrace.config.console.form.FieldType.Single;
import dev.millrace.config.console.form.FieldType.Variant;
import dev.millrace.model.definition.Documents;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.json.Json;
import dev.millrace.model.step.Operation;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Writes the model's {@link FieldType}s as a JSON Schema. It may pass what a save refuses, but must not refuse what the
 * manual allows. Draft 7 is the one that most editors read.
 */
final class DefinitionSchema {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final String VARIABLE = "variable";
    private static final Set<String> BUILT_IN_CONNECTIONS = Set.of("store", "reporting");

    private final Map<String, ObjectNode> definitions = new TreeMap<>();

    private DefinitionSchema() {}

    static ObjectNode generate() {
        return new DefinitionSchema().root();
    }

    private ObjectNode root() {
        definitions.put(VARIABLE, types("string").put("pattern", "\\$\\{.+\\}"));
        ObjectNode root = NODES.objectNode()
                .put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("$comment", "Generated from the model by DefinitionSchemaTest. Do not edit.")
                .put("title", "Millrace definition");
        root.setAll(anyOf(Stream.of(Kind.values())
                .map(kind ->
                        schema(FieldTypes.of(kind.type()), NODES.objectNode().put("kind", kind.label())))
                .toList()));
        root.putObject("definitions").setAll(definitions);
        return root;
    }

    private ObjectNode schema(FieldType type) {
        return schema(type, NODES.objectNode());
    }

    /** @param marks the keys that tell this variant from others, each with its one value or with null for any */
    private ObjectNode schema(FieldType type, ObjectNode marks) {
        if (type instanceof Single single) {
            return single.source() == null
                    ? scalar(single.scalar())
                    : define(
                            nameOf(single.source()) + (single.source().isEnum() ? "" : ".Type"),
                            () -> constants(single));
        }
        if (type instanceof Many many) {
            return types("array", "null").set("items", schema(many.item()));
        }
        if (type instanceof Mapping mapping) {
            return types("object", "null").set("additionalProperties", schema(mapping.value()));
        }
        if (type instanceof Group group) {
            return define(nameOf(group.source()), () -> record(group, marks));
        }
        return anyOf(((OneOf) type)
                .variants().stream()
                        .filter(variant -> !BUILT_IN_CONNECTIONS.contains(variant.name()))
                        .map(variant -> variant(variant, marks))
                        .toList());
    }

    /** A number or a flag may be a {@code ${VARIABLE}} that the command line fills. */
    private ObjectNode scalar(Scalar scalar) {
        return switch (scalar) {
            case TEXT, SECRET -> define("text", () -> types("string", "number", "boolean", "null"));
            case COLUMN ->
                define(
                        "column",
                        () -> types("string", "integer", "boolean", "null").put("minimum", 0));
            case NUMBER -> define("number", () -> anyOf(List.of(types("integer", "null"), reference(VARIABLE))));
            case FLAG -> define("flag", () -> anyOf(List.of(types("boolean", "null"), reference(VARIABLE))));
        };
    }

    private static ObjectNode constants(Single single) {
        Class<?> source = single.source();
        ObjectNode schema = NODES.objectNode();
        ArrayNode values = schema.putArray("enum");
        single.constants().forEach(values::add);
        Stream.of(source.getFields())
                .map(constant -> constant.getAnnotation(JsonAlias.class))
                .filter(Objects::nonNull)
                .flatMap(alias -> Stream.of(alias.value()))
                .sorted()
                .forEach(values::add);
        if (ModelProbe.accepts(source, NODES.booleanNode(false))) {
            values.add(true).add(false);
        }
        values.addNull();
        return anyOf(List.of(schema, reference(VARIABLE)));
    }

    private ObjectNode variant(Variant variant, ObjectNode outerMarks) {
        if (variant.type() == null) {
            return NODES.objectNode().set("const", variant.seed());
        }
        if (variant.type() instanceof Group group && Operation.class.isAssignableFrom(group.source())) {
            return define(nameOf(group.source()) + "Step", () -> step(variant.name(), group));
        }
        ObjectNode marks = outerMarks.deepCopy();
        variant.seed().forEachEntry(marks::set);
        return schema(variant.type(), marks);
    }

    /** A form lays an operation's options out beside the step's keys; in YAML they are under the operation's key. */
    private ObjectNode step(String key, Group group) {
        ObjectNode properties = NODES.objectNode().set(key, schema(FieldTypes.of(group.source())));
        group.properties().get().stream()
                .filter(property ->
                        property.within() == null && !property.name().equals(key))
                .forEach(property -> properties.set(property.name(), schema(property.type())));
        return object(properties, Set.of(key));
    }

    private ObjectNode record(Group group, ObjectNode marks) {
        ObjectNode properties = NODES.objectNode();
        Set<String> required = new LinkedHashSet<>();
        marks.forEachEntry((key, value) -> {
            required.add(key);
            properties.putObject(key).set("const", value);
        });
        required.addAll(ModelProbe.requiredKeys(group, marks));
        group.properties().get().forEach(property -> properties.set(property.name(), property(group, property)));
        if (marks.has("kind")) {
            Documents.READ_ONLY.forEach(
                    key -> properties.putObject(key).put("readOnly", true).put("doNotSuggest", true));
        }
        ObjectNode object = object(properties, required);
        return hasShorthand(group) ? anyOf(List.of(object, scalar(Scalar.COLUMN))) : object;
    }

    private ObjectNode property(Group group, Property property) {
        ObjectNode schema = schema(property.type());
        return property.type() instanceof Many many && takesOneForAList(group, property)
                ? anyOf(List.of(schema, schema(many.item())))
                : schema;
    }

    /** Whether a name alone can stand for the record, as in {@code orderBy: [total]}. */
    private static boolean hasShorthand(Group group) {
        return Stream.of(group.source().getDeclaredMethods())
                .anyMatch(method -> method.isAnnotationPresent(JsonCreator.class));
    }

    private static boolean takesOneForAList(Group group, Property property) {
        return Stream.of(group.source().getMethods())
                .filter(accessor -> accessor.getName().equals(property.name()))
                .map(accessor -> accessor.getAnnotation(JsonFormat.class))
                .filter(Objects::nonNull)
                .anyMatch(format -> List.of(format.with()).contains(JsonFormat.Feature.ACCEPT_SINGLE_VALUE_AS_ARRAY));
    }

    /** The name is taken before the body is made, since a record may nest in itself. */
    private ObjectNode define(String name, Supplier<ObjectNode> body) {
        ObjectNode schema = NODES.objectNode();
        if (definitions.putIfAbsent(name, schema) == null) {
            schema.setAll(body.get());
        }
        return reference(name);
    }

    private static String nameOf(Class<?> type) {
        return type.getCanonicalName()
                .replace("dev.millrace.model.", "")
                .replace("dev.millrace.steps.", "step.")
                .replace("dev.millrace.formats.", "publish.")
                .replace("dev.millrace.connectors.", "connection.");
    }

    private static ObjectNode object(ObjectNode properties, Set<String> required) {
        ObjectNode schema = required.isEmpty()
                ? types("object", "null")
                : types("object").set("required", Json.PUBLIC.tree(required));
        return schema.put("additionalProperties", false).set("properties", properties);
    }

    private static ObjectNode types(String... names) {
        return NODES.objectNode().set("type", Json.PUBLIC.tree(names.length == 1 ? names[0] : names));
    }

    private static ObjectNode anyOf(List<ObjectNode> schemas) {
        return NODES.objectNode().set("anyOf", NODES.arrayNode().addAll(schemas));
    }

    private static ObjectNode reference(String name) {
        return NODES.objectNode().put("$ref", "#/definitions/" + name);
    }
}
