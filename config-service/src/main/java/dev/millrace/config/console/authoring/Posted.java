package dev.millrace.config.console.authoring;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The values of a submitted form. */
record Posted(Map<String, List<String>> values) {
    /** Empty if there is none. */
    String text(String name) {
        return all(name).stream().findFirst().orElse("").replace("\r\n", "\n");
    }

    List<String> all(String name) {
        return values.getOrDefault(name, List.of());
    }

    boolean has(String name) {
        return !all(name).isEmpty();
    }

    <T> Optional<T> read(String name, Class<T> type) {
        try {
            return Optional.of(text(name)).filter(text -> !text.isEmpty()).map(text -> Json.PUBLIC.read(text, type));
        } catch (IllegalArgumentException e) {
            throw new Failure(CommonError.INVALID_REQUEST, "The form is damaged; load the page again", e);
        }
    }

    <E extends Enum<E>> E constant(String name, E standard) {
        return Stream.of(standard.getDeclaringClass().getEnumConstants())
                .filter(each -> each.name().equals(text(name)))
                .findFirst()
                .orElse(standard);
    }
}
