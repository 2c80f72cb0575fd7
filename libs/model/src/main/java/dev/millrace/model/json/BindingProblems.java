package dev.millrace.model.json;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.InvalidTypeIdException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.PropertyBindingException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.failure.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Says in a user's words why a tree did not fit a record. Values are never repeated, since one may be a secret. */
record BindingProblems(ObjectMapper mapper, JsonNode root) {
    List<Problem> explain(JsonProcessingException thrown) {
        StringBuilder path = new StringBuilder();
        JsonNode node = root;
        if (thrown instanceof JsonMappingException mapping) {
            for (JsonMappingException.Reference step : mapping.getPath()) {
                String field = step.getFieldName();
                path.append(field == null ? "[" + step.getIndex() + "]" : path.isEmpty() ? field : "." + field);
                node = field != null ? node.path(field) : node.isArray() ? node.path(step.getIndex()) : node;
            }
        }
        return causes(thrown, node).stream()
                .map(problem -> problem.under(path.toString()))
                .toList();
    }

    /** Jackson stops at the first mistake, so this binds each value of the root, and each item of its lists, alone. */
    List<Problem> ofParts(Class<?> record) {
        JavaType type = mapper.constructType(variantOf(record));
        List<Problem> problems = new ArrayList<>(unknownKeys(type, root));
        for (BeanPropertyDefinition property :
                mapper.getDeserializationConfig().introspect(type).findProperties()) {
            String key = property.getName();
            JsonNode value = root.path(key);
            JavaType wanted = property.getPrimaryType();
            if (value.isArray() && wanted.isCollectionLikeType()) {
                for (int index = 0; index < value.size(); index++) {
                    problems.addAll(ofPart(key + "[" + index + "]", value.get(index), wanted.getContentType()));
                }
            } else if (root.hasNonNull(key)) {
                problems.addAll(ofPart(key, value, wanted));
            }
        }
        return problems;
    }

    private List<Problem> ofPart(String path, JsonNode value, JavaType type) {
        List<Problem> problems = List.of();
        try {
            mapper.treeToValue(value, type);
        } catch (JsonProcessingException e) {
            problems = new BindingProblems(mapper, value).explain(e);
        } catch (InvalidDefinition e) {
            problems = e.problems();
        }
        return problems.stream().map(problem -> problem.under(path)).toList();
    }

    private List<Problem> causes(JsonProcessingException thrown, JsonNode node) {
        if (thrown instanceof PropertyBindingException unknown) {
            return List.of(unknownKey(
                    "", unknown.getPropertyName(), requireNonNullElse(unknown.getKnownPropertyIds(), List.of())));
        }
        if (thrown instanceof InvalidTypeIdException unknown) {
            return List.of(
                    new Problem("type", "INVALID_VALUE", "'type' must be one of " + typeNames(unknown.getBaseType())));
        }
        // A record refuses a missing key before Jackson looks at the extra ones, but the misspelt key is the cause.
        if (thrown instanceof ValueInstantiationException refused) {
            List<Problem> unknown = unknownKeys(refused.getType(), node);
            if (!unknown.isEmpty()) {
                return unknown;
            }
        }
        if (Failure.of(thrown) instanceof InvalidDefinition invalid) {
            return invalid.problems();
        }
        if (thrown instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null) {
            return List.of(
                    new Problem("", "INVALID_VALUE", "This must be " + expectation(mismatch.getTargetType(), node)));
        }
        Throwable cause = requireNonNullElse(thrown.getCause(), thrown);
        return List.of(new Problem(
                "",
                "INVALID_VALUE",
                cause instanceof JsonProcessingException json
                        ? json.getOriginalMessage()
                        : String.valueOf(cause.getMessage())));
    }

    /** None unless the type is a record that is written as a mapping with fixed keys. */
    private List<String> keysOf(JavaType type) {
        BeanDescription bean = mapper.getDeserializationConfig().introspect(type);
        if (!type.isRecordType() || bean.findJsonValueAccessor() != null || bean.findAnyGetter() != null) {
            return List.of();
        }
        return bean.findProperties().stream()
                .map(BeanPropertyDefinition::getName)
                .toList();
    }

    private List<Problem> unknownKeys(JavaType type, JsonNode node) {
        List<String> known = keysOf(type);
        if (known.isEmpty()) {
            return List.of();
        }
        return node.propertyStream()
                .map(Map.Entry::getKey)
                .filter(key -> !known.contains(key) && !key.equals("type"))
                .map(key -> unknownKey(key, key, known))
                .toList();
    }

    private static Problem unknownKey(String path, String key, Collection<?> known) {
        return new Problem(
                path,
                "UNKNOWN_KEY",
                "'%s' is not a key here; use one of %s"
                        .formatted(
                                key,
                                known.stream().map(String::valueOf).sorted().collect(joining(", "))));
    }

    /** The subtype that the root's {@code type} names, as with a connection; else the class itself. */
    private Class<?> variantOf(Class<?> base) {
        return base.isRecord()
                ? base
                : subtypes(mapper.constructType(base))
                        .filter(subtype ->
                                subtype.getName().equals(root.path("type").asText()))
                        .<Class<?>>map(NamedType::getType)
                        .findFirst()
                        .orElse(base);
    }

    private String typeNames(JavaType base) {
        return subtypes(base).map(NamedType::getName).sorted().collect(joining(", "));
    }

    private Stream<NamedType> subtypes(JavaType base) {
        DeserializationConfig config = mapper.getDeserializationConfig();
        return mapper
                .getSubtypeResolver()
                .collectAndResolveSubtypesByTypeId(
                        config, config.introspectClassAnnotations(base).getClassInfo())
                .stream()
                .filter(NamedType::hasName);
    }

    private String expectation(Class<?> type, JsonNode given) {
        if (type.isEnum()) {
            return Arrays.stream(type.getEnumConstants())
                    .map(each -> mapper.valueToTree(each).asText())
                    .collect(joining(", ", "one of ", ""));
        }
        if (Collection.class.isAssignableFrom(type)) {
            return given.isObject() ? "a list; put '- ' before the first key of each item" : "a list, as in [a, b]";
        }
        List<String> keys = keysOf(mapper.constructType(type));
        if (!keys.isEmpty()) {
            return "a mapping, as in {%s: ...}; its keys are %s".formatted(keys.get(0), String.join(", ", keys));
        }
        return switch (type.getSimpleName().toLowerCase(Locale.ROOT)) {
            case "boolean" -> "true or false";
            case "int", "integer", "long" -> "a whole number";
            case "bigdecimal", "double" -> "a number";
            case "string" -> "text; put it in quotes if it starts with { or [";
            case "char", "character" -> "one character";
            case "zoneid" -> "a time zone, as in Europe/Paris";
            case "instant" -> "an instant, as in 2027-01-02T03:04:05Z";
            case "localdate" -> "a date, as in 2027-01-02";
            default -> "a mapping of keys to values";
        };
    }
}
