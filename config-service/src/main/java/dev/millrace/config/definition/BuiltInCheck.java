package dev.millrace.config.definition;

import dev.millrace.model.connection.ReportingConnection;
import dev.millrace.model.connection.StoreConnection;
import dev.millrace.model.definition.Definition;
import jakarta.inject.Singleton;

/** Keeps the built-in connections' names and types to themselves. */
@Singleton
final class BuiltInCheck implements DefinitionCheck {
    @Override
    public void check(Definition saved, Review review) {
        if (Definitions.BUILT_IN.find(Key.of(saved)).isPresent()) {
            review.error("name", "INVALID_NAME", "That connection is built in; choose another name");
        } else if (saved instanceof StoreConnection || saved instanceof ReportingConnection) {
            review.error(
                    "type",
                    "INVALID_VALUE",
                    "Only the built-in connections 'files' and 'reporting' have that type; use them by name");
        }
    }
}
