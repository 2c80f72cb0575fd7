package dev.millrace.config.check;

import dev.millrace.config.definition.DefinitionCheck;
import dev.millrace.config.definition.Review;
import dev.millrace.model.connection.Connection;
import dev.millrace.model.definition.Definition;
import jakarta.inject.Singleton;

/** Passes on a connection's own warnings. */
@Singleton
final class LoginCheck implements DefinitionCheck {
    @Override
    public void check(Definition saved, Review review) {
        if (saved instanceof Connection connection) {
            connection.warnings().forEach(each -> review.warn(each.path(), each.code(), each.message()));
        }
    }
}
