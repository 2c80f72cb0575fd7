package dev.millrace.config.key;

import dev.millrace.config.definition.DefinitionCheck;
import dev.millrace.config.definition.Review;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.json.Json;
import dev.millrace.model.secret.SecretError;
import jakarta.inject.Singleton;
import java.util.List;

/** Warns of the secrets that a definition keeps although no key opens them. */
@Singleton
public final class SecretCheck implements DefinitionCheck {
    public static List<Problem> problemsOf(Definition definition) {
        return Json.unreadableIn(definition).stream()
                .map(lost -> new Problem("", SecretError.SECRET_UNREADABLE.name(), lost.explain()))
                .toList();
    }

    @Override
    public void check(Definition saved, Review review) {
        problemsOf(saved).forEach(each -> review.warn(each.path(), each.code(), each.message()));
    }
}
