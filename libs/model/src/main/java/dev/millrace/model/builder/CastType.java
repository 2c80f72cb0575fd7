package dev.millrace.model.builder;

import static dev.millrace.model.json.Fields.invalid;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** What a column is cast to. These types mean the same on every engine. */
public record CastType(@JsonValue String name) {
    private static final Pattern DECIMAL = Pattern.compile("decimal\\(([1-9]|[12]\\d|3[0-8]), ?\\d\\d?\\)");
    private static final Map<String, String> SQL = Map.of(
            "text", "VARCHAR",
            "integer", "BIGINT",
            "boolean", "BOOLEAN",
            "date", "DATE",
            "timestamp", "TIMESTAMP",
            "instant", "TIMESTAMP WITH TIME ZONE");

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public CastType {
        if (!SQL.containsKey(name) && !DECIMAL.matcher(name).matches()) {
            // Between YAML's braces, a comma ends the value.
            String advice = name.matches("decimal\\(\\d+") ? "; in YAML, put it in quotes" : "";
            throw invalid("", "INVALID_VALUE", """
                    '%s' is no type; use text, integer, boolean, date, timestamp, instant, or a decimal of up to 38 \
                    digits, as in decimal(12,2)%s""".formatted(name, advice));
        }
    }

    String sql() {
        return SQL.getOrDefault(name, name.toUpperCase(Locale.ROOT));
    }
}
