package dev.millrace.config.check;

import dev.millrace.config.definition.DefinitionCheck;
import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Review;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.subscription.Subscription;
import jakarta.inject.Singleton;
import java.util.List;

/** Refuses a subscription that would take changes for all the rows. */
@Singleton
public final class FlowCheck implements DefinitionCheck {
    @Override
    public void check(Definition saved, Review review) {
        if (saved instanceof Subscription subscription) {
            problemsOf(subscription, review.definitions())
                    .forEach(problem -> review.error(problem.path(), problem.code(), problem.message()));
        }
    }

    /** Why its jobs fail before they start, as when it was saved before a rule was there. */
    public static List<Problem> problemsOf(Subscription subscription, Definitions definitions) {
        return new Review(definitions).changeProblems(subscription);
    }
}
