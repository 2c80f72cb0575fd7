package dev.millrace.model.publish;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.model.json.Plugins;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** All the formats. They share one mapping in YAML, so options of one name must have one type. */
public final class Formats {
    public static final Map<String, Class<? extends Format>> TYPES = Plugins.of(Format.class);

    private Formats() {}

    /** The type that a mapping names, or the default. */
    public static String typeOf(JsonNode written) {
        return written.hasNonNull("type") ? written.get("type").asText() : "csv";
    }

    /** The options of all the types, by name. */
    public static Map<String, RecordComponent> options() {
        Map<String, RecordComponent> options = new LinkedHashMap<>();
        TYPES.values().stream()
                .flatMap(type -> Stream.of(type.getRecordComponents()))
                .forEach(option -> options.putIfAbsent(option.getName(), option));
        return options;
    }

    public static List<String> having(String option) {
        return types(type -> Stream.of(type.getRecordComponents())
                .anyMatch(each -> each.getName().equals(option)));
    }

    static List<String> types(Predicate<Class<?>> test) {
        return TYPES.keySet().stream()
                .filter(name -> test.test(TYPES.get(name)))
                .toList();
    }

    /** As in "csv, json and jsonl". */
    static String inWords(List<String> names) {
        return String.join(", ", names).replaceFirst(", (\\w+)$", " and $1");
    }
}
