package dev.millrace.config.console.form;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.config.console.form.FieldType.Group;
import dev.millrace.config.console.form.FieldType.Many;
import dev.millrace.config.console.form.FieldType.Mapping;
import dev.millrace.config.console.form.FieldType.OneOf;
import dev.millrace.config.console.form.FieldType.Property;
import dev.millrace.config.console.form.FieldType.Single;
import dev.millrace.config.console.form.FieldType.Variant;
import dev.millrace.model.extract.ObjectSelection;
import dev.millrace.model.extract.TableOptions;
import dev.millrace.model.json.Json;
import dev.millrace.model.json.KeyedVariants;
import dev.millrace.model.json.Plugins;
import dev.millrace.model.parameter.CustomDate;
import dev.millrace.model.parameter.RelativeDate;
import dev.millrace.model.publish.DatasetSelection;
import dev.millrace.model.publish.Format;
import dev.millrace.model.publish.Formats;
import dev.millrace.model.secret.Secret;
import dev.millrace.model.step.ColumnRef;
import dev.millrace.model.step.Operation;
import dev.millrace.model.step.QueryStep;
import dev.millrace.model.step.Step;
import dev.millrace.model.step.TabularStep;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the model's records as {@link FieldType}s, by the same conventions as their JSON. */
final class FieldTypes {
    static final Single TEXT = single(Scalar.TEXT);

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Map<Class<?>, List<Property>> PROPERTIES = new ConcurrentHashMap<>();

    private static final Map<Class<?>, FieldType> SINGLES = Map.of(
            String.class,
            TEXT,
            Duration.class,
            TEXT,
            ZoneId.class,
            TEXT,
            Secret.class,
            single(Scalar.SECRET),
            ColumnRef.class,
            single(Scalar.COLUMN),
            Boolean.class,
            single(Scalar.FLAG),
            boolean.class,
            single(Scalar.FLAG),
            Integer.class,
            single(Scalar.NUMBER),
            int.class,
            single(Scalar.NUMBER),
            Long.class,
            single(Scalar.NUMBER));

    /** The types that have a reader of their own, which reflection can't see into. */
    private static final Map<Class<?>, FieldType> UNIONS = Map.of(
            Step.class, steps(),
            Format.class, formats(),
            RelativeDate.class,
                    new OneOf(List.of(
                            new Variant("preset", NODES.nullNode(), value -> !value.isObject(), TEXT),
                            new Variant(
                                    "customDate", NODES.objectNode(), JsonNode::isObject, group(CustomDate.class)))),
            ObjectSelection.class,
                    new OneOf(List.of(
                            new Variant(
                                    "someObjects",
                                    NODES.objectNode(),
                                    JsonNode::isObject,
                                    new Mapping(group(TableOptions.class))),
                            new Variant("noObjects", NODES.textNode("none"), NODES.textNode("none")::equals, null),
                            new Variant("allObjects", NODES.textNode("all"), value -> true, null))),
            DatasetSelection.class,
                    new OneOf(List.of(
                            new Variant("someDatasets", NODES.arrayNode(), JsonNode::isArray, new Many(TEXT)),
                            new Variant("allDatasets", NODES.textNode("all"), JsonNode::isTextual, null),
                            new Variant("lastDatasets", NODES.nullNode(), value -> true, null))));

    private FieldTypes() {}

    static FieldType of(Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            return generic.getRawType() == List.class ? new Many(of(arguments[0])) : new Mapping(of(arguments[1]));
        }
        Class<?> plain = (Class<?>) type;
        FieldType known = SINGLES.getOrDefault(plain, UNIONS.get(plain));
        if (known != null) {
            return known;
        }
        if (plain.isEnum()) {
            return new Single(
                    Scalar.TEXT,
                    Stream.of(plain.getEnumConstants())
                            .map(constant -> Json.PUBLIC.tree(constant).asText())
                            .toList(),
                    plain);
        }
        if (plain.isAnnotationPresent(KeyedVariants.class)) {
            return new OneOf(Stream.of(plain.getPermittedSubclasses())
                    .map(FieldTypes::keyed)
                    .toList());
        }
        if (plain.isAnnotationPresent(JsonSubTypes.class)) {
            return new OneOf(Stream.of(plain.getAnnotation(JsonSubTypes.class).value())
                    .map(each -> typed(each.name(), each.value()))
                    .toList());
        }
        if (plain.isAnnotationPresent(Plugins.Subtypes.class)) {
            return new OneOf(Plugins.of(plain).entrySet().stream()
                    .map(each -> typed(each.getKey(), each.getValue()))
                    .toList());
        }
        if (!plain.isRecord()) {
            throw new IllegalArgumentException("No form field is known for " + plain);
        }
        return Stream.of(plain.getMethods())
                .filter(method -> method.isAnnotationPresent(JsonValue.class))
                .findFirst()
                .map(method -> of(method.getGenericReturnType()))
                .orElseGet(() -> group(plain));
    }

    private static Single single(Scalar scalar) {
        return new Single(scalar, List.of(), null);
    }

    private static Group group(Class<?> type) {
        return new Group(
                type,
                () -> PROPERTIES.computeIfAbsent(
                        type,
                        record -> Stream.of(record.getRecordComponents())
                                .map(component -> property(record, component))
                                .toList()));
    }

    private static Property property(Class<?> owner, RecordComponent component) {
        JsonProperty renamed = component.getAccessor().getAnnotation(JsonProperty.class);
        return new Property(
                owner.getSimpleName(),
                null,
                renamed == null ? component.getName() : renamed.value(),
                of(component.getGenericType()),
                component.getAnnotatedType().isAnnotationPresent(Nullable.class));
    }

    private static Variant keyed(Class<?> type) {
        String key = type.getRecordComponents()[0].getName();
        return new Variant(key, NODES.objectNode().putNull(key), value -> value.has(key), group(type));
    }

    private static Variant typed(String name, Class<?> type) {
        return new Variant(
                name,
                NODES.objectNode().put("type", name),
                value -> value.path("type").asText().equals(name),
                group(type));
    }

    /** The options of all the formats stand in one group, after the type. */
    private static Group formats() {
        Single types = new Single(Scalar.TEXT, List.copyOf(Formats.TYPES.keySet()), Format.class);
        return new Group(
                Format.class,
                () -> Stream.concat(
                                Stream.of(new Property(Format.class.getSimpleName(), null, "type", types, false)),
                                Formats.options().values().stream().map(option -> property(Format.class, option)))
                        .toList());
    }

    private static OneOf steps() {
        return new OneOf(Stream.concat(
                        Stream.of(keyed(QueryStep.class)),
                        Plugins.of(Operation.class).values().stream().map(FieldTypes::tabular))
                .toList());
    }

    /** An operation's own properties stand beside those that all tabular steps have. */
    private static Variant tabular(Class<?> operation) {
        String owner = operation.getSimpleName();
        String key = Plugins.name(operation, Operation.class);
        ObjectNode seed = NODES.objectNode().putNull(key);
        return new Variant(key, seed, value -> value.has(key), new Group(operation, () -> {
            FieldType type = of(operation);
            Stream<Property> own = type instanceof Group group
                    ? group.properties().get().stream()
                            .map(each -> new Property(owner, key, each.name(), each.type(), each.optional()))
                    : Stream.of(new Property(owner, null, key, type, false));
            return Stream.concat(
                            own,
                            Stream.of(TabularStep.class.getRecordComponents())
                                    .filter(component -> component.getType() != Operation.class)
                                    .map(component -> property(TabularStep.class, component)))
                    .toList();
        }));
    }
}
