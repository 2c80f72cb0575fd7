package dev.millrace.model.extract;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.mapOf;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.millrace.model.json.Fields;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A type that a column can be given in place of its own. Only a {@code numeric} has a precision and a scale. */
public record TargetType(Base base, @Nullable Integer precision, int scale) {
    private static final Pattern SIZED =
            Pattern.compile("(?:numeric|decimal) ?\\( ?([1-9]\\d{0,2}) ?(?:, ?(\\d{1,3}) ?)?\\)");

    public enum Base {
        TEXT("text", "string", "varchar"),
        BOOLEAN("boolean"),
        SMALLINT("smallint"),
        INTEGER("integer", "int"),
        BIGINT("bigint"),
        NUMERIC("numeric", "decimal"),
        DOUBLE("double precision", "float"),
        DATE("date"),
        TIMESTAMP("timestamp", "datetime"),
        TIMESTAMPTZ("timestamptz"),
        UUID("uuid"),
        JSON("json"),
        JSONB("jsonb");

        private final String typeName;
        private final String spellings;

        Base(String... spellings) {
            this.typeName = spellings[0];
            this.spellings = String.join("|", spellings);
        }
    }

    public static TargetType of(Base base) {
        return new TargetType(base, null, 0);
    }

    /** What an extract has under {@code types}. */
    static Map<String, TargetType> byColumn(@Nullable Map<String, TargetType> given) {
        Map<String, TargetType> types = mapOf(given);
        types.forEach((column, type) -> Fields.required(type, "types." + column));
        return types;
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static TargetType parse(String text) {
        String name = text.strip().toLowerCase(Locale.ROOT);
        Matcher sized = SIZED.matcher(name);
        if (sized.matches()) {
            return new TargetType(
                    Base.NUMERIC,
                    Integer.valueOf(sized.group(1)),
                    Integer.parseInt(requireNonNullElse(sized.group(2), "0")));
        }
        return Stream.of(Base.values())
                .filter(base -> name.matches(base.spellings))
                .findFirst()
                .map(TargetType::of)
                .orElseThrow(() -> invalid(
                        "",
                        "INVALID_VALUE",
                        "'%s' is not a type to convert to; use numeric(p,s) or one of %s%s"
                                .formatted(
                                        text,
                                        Stream.of(Base.values())
                                                .map(base -> base.typeName)
                                                .collect(joining(", ")),
                                        name.matches("\\w+ ?\\(\\d+")
                                                ? "; in YAML, put a type with a comma in quotes"
                                                : "")));
    }

    /** As PostgreSQL names it. */
    @JsonValue
    @Override
    public String toString() {
        return precision == null ? base.typeName : "%s(%s,%s)".formatted(base.typeName, precision, scale);
    }
}
