package dev.millrace.model.json;

import static dev.millrace.model.json.Fields.required;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleDeserializers;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.secret.Keyring;
import dev.millrace.model.secret.Secret;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Strict JSON for the model. The three kinds differ only in what they do with a {@link Secret}. */
public final class Json {
    /** For users: reads secrets as plain text and never writes one. A secret in a map is written as null. */
    public static final Json PUBLIC = new Json(withoutSecrets(), (secret, out) -> out.writeNull(), Json::plain);

    /** Reads and writes secrets as plain text; an unreadable one as a text that only this process can read back. */
    public static final Json REVEALED =
            new Json(new SimpleModule(), (secret, out) -> out.writeString(secret.held()), Json::plain);

    /** Keeps each secret as an object in a tree, where {@link JsonNode#isPojo()} finds it. */
    public static final Json MARKED =
            new Json(new SimpleModule(), (secret, out) -> out.writeEmbeddedObject(secret), Json::plain);

    /** The attribute under which {@link #read} keeps the whole text. */
    private static final String DOCUMENT = "document";

    private final JsonMapper mapper;

    private interface Writing<T> {
        void write(T value, JsonGenerator out) throws IOException;
    }

    private interface Reading<T> {
        T read(String text, DeserializationContext context);
    }

    private Json(SimpleModule module, Writing<Secret> write, Reading<Secret> read) {
        module.setDeserializers(new SimpleDeserializers() {
            @Override
            public @Nullable JsonDeserializer<?> findBeanDeserializer(
                    JavaType type, DeserializationConfig config, BeanDescription bean) throws JsonMappingException {
                return type.getRawClass().isAnnotationPresent(KeyedVariants.class)
                        ? new KeyedVariantReader(type.getRawClass())
                        : super.findBeanDeserializer(type, config, bean);
            }
        });
        addText(module, Secret.class, write, read);
        addText(
                module,
                Duration.class,
                (duration, out) -> out.writeString(Durations.format(duration)),
                (text, context) -> Durations.parse(text));
        mapper = JsonMapper.builder()
                .addModules(new JavaTimeModule(), module)
                .annotationIntrospector(new PluginSubtypes())
                .defaultLocale(Locale.ROOT)
                .enumNamingStrategy(Fields::camelCase)
                .defaultPropertyInclusion(
                        JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
                .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
                .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS, SerializationFeature.FAIL_ON_EMPTY_BEANS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .enable(
                        DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS,
                        DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .build();
    }

    /** For the control database and Kafka: secrets are encrypted. Those that no key opens are read as unreadable. */
    public static Json sealed(Keyring keys) {
        return new Json(
                new SimpleModule(),
                (secret, out) -> out.writeString(keys.seal(secret)),
                (text, context) -> keys.open(text).orElseGet(() -> unreadable(text, context)));
    }

    public static List<Secret.Unreadable> unreadableIn(Object holder) {
        return secretsIn(holder).stream()
                .flatMap(secret -> secret.unreadable().stream())
                .toList();
    }

    public static List<Secret> secretsIn(Object holder) {
        List<Secret> secrets = new ArrayList<>();
        Deque<JsonNode> open = new ArrayDeque<>(List.of(MARKED.tree(holder)));
        while (!open.isEmpty()) {
            JsonNode node = open.pop();
            if (node instanceof POJONode marked && marked.getPojo() instanceof Secret secret) {
                secrets.add(secret);
            }
            node.forEach(open::push);
        }
        return secrets;
    }

    public ObjectMapper mapper() {
        return mapper;
    }

    public String write(Object value) {
        try {
            return mapper.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Reads what Millrace itself wrote. */
    public <T> T read(String text, Class<T> type) {
        try {
            return mapper.readerFor(type).withAttribute(DOCUMENT, text).readValue(text);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(
                    "Not a readable %s: %s".formatted(type.getSimpleName(), e.getOriginalMessage()), e);
        }
    }

    public JsonNode tree(Object value) {
        return mapper.valueToTree(value);
    }

    /** Reads what a user wrote, or throws {@link InvalidDefinition}. */
    public <T> T bind(JsonNode tree, Class<T> type) {
        try {
            return required(mapper.treeToValue(tree, type), "body");
        } catch (JsonProcessingException e) {
            throw new InvalidDefinition(new BindingProblems(mapper, tree).explain(e));
        }
    }

    /** Like {@link #bind}, but a refusal has the first mistake under each of the record's keys, and in each item of its lists. */
    public <T> T bindByParts(JsonNode tree, Class<T> type) {
        try {
            return bind(tree, type);
        } catch (InvalidDefinition first) {
            Map<String, Problem> byPath = new LinkedHashMap<>();
            Stream.concat(first.problems().stream(), new BindingProblems(mapper, tree).ofParts(type).stream())
                    .forEach(problem -> byPath.putIfAbsent(problem.path(), problem));
            throw new InvalidDefinition(List.copyOf(byPath.values()));
        }
    }

    private static Secret plain(String text, DeserializationContext context) {
        return new Secret(text);
    }

    private static Secret unreadable(String sealed, DeserializationContext context) {
        JsonNode document = PUBLIC.read((String) context.getAttribute(DOCUMENT), JsonNode.class);
        return new Secret.Unreadable(sealed, Places.of(sealed, document)).secret();
    }

    private static SimpleModule withoutSecrets() {
        return new SimpleModule().setSerializerModifier(new BeanSerializerModifier() {
            @Override
            public List<BeanPropertyWriter> changeProperties(
                    SerializationConfig config, BeanDescription bean, List<BeanPropertyWriter> properties) {
                properties.removeIf(property -> property.getType().hasRawClass(Secret.class));
                return properties;
            }
        });
    }

    private static <T> void addText(SimpleModule module, Class<T> type, Writing<T> write, Reading<T> read) {
        module.addSerializer(type, new JsonSerializer<T>() {
            @Override
            public void serialize(T value, JsonGenerator out, SerializerProvider provider) throws IOException {
                write.write(value, out);
            }
        });
        module.addDeserializer(type, new JsonDeserializer<T>() {
            @Override
            public T deserialize(JsonParser in, DeserializationContext context) throws IOException {
                return read.read(context.readValue(in, String.class), context);
            }
        });
    }
}
