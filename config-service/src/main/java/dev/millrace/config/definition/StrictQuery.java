package dev.millrace.config.definition;

import static dev.millrace.model.json.Fields.invalid;

import jakarta.ws.rs.core.UriInfo;
import java.util.List;

/** For calls that do more when a query parameter is missing, so that a slip of the pen must not be passed over. */
final class StrictQuery {
    private StrictQuery() {}

    static void allowOnly(UriInfo uri, String... names) {
        uri.getQueryParameters().forEach((name, values) -> {
            if (!List.of(names).contains(name)) {
                throw invalid(
                        name,
                        "UNKNOWN_FIELD",
                        "This call has no query parameter '%s'; use %s".formatted(name, String.join(" or ", names)));
            }
            if (values.contains("")) {
                throw invalid(
                        name,
                        "MISSING_FIELD",
                        "The query parameter '%s' has no value; give it one, or remove it".formatted(name));
            }
        });
    }

    /** JAX-RS reads any other word as false. */
    static void requireBoolean(UriInfo uri, String name) {
        if (!uri.getQueryParameters().getOrDefault(name, List.of()).stream()
                .allMatch(value -> value.matches("(?i)true|false"))) {
            throw invalid(name, "INVALID_VALUE", "'%s' must be true or false".formatted(name));
        }
    }
}
