package dev.millrace.config.definition;

import dev.millrace.api.Caller;
import dev.millrace.api.Role;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.query.Query;
import dev.millrace.model.subscription.Subscription;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Puts definitions through every {@link DefinitionCheck}. */
@Singleton
public final class Reviewer {
    private final List<DefinitionCheck> checks;

    Reviewer(Instance<DefinitionCheck> checks) {
        this.checks = checks.stream()
                .sorted(Comparator.comparing(check -> check.getClass().getName()))
                .toList();
    }

    /**
     * Gives the warnings, or throws if a definition has errors or is not the caller's to save. What the change breaks
     * in the subscriptions that use them is a warning, so that a query and its users can be changed one after another.
     * But a query may not begin to misuse a subscription's changes.
     */
    public List<Problem> approve(List<Definition> saved, Definitions before, Definitions after, Caller caller) {
        List<Problem> errors = new ArrayList<>();
        List<Problem> warnings = new ArrayList<>();
        for (Definition definition : saved) {
            before.find(Key.of(definition)).ifPresent(old -> authorize(old, before, caller));
            Review review = review(definition, after, caller);
            String label = Key.of(definition).toString();
            review.errors().forEach(error -> errors.add(error.in(label)));
            review.warnings().forEach(warning -> warnings.add(warning.in(label)));
        }
        for (Definition query : saved) {
            if (query instanceof Query) {
                after.subscriptionsRunning(query.name()).stream()
                        .filter(user -> !saved.contains(user))
                        .forEach(user -> errors.addAll(newlyBroken(user, before, after)));
            }
        }
        if (!errors.isEmpty()) {
            throw new InvalidDefinition(errors.stream().distinct().toList());
        }
        for (Definition user : affected(saved, after)) {
            Review review = review(user, after, caller);
            Stream.concat(review.errors().stream(), review.warnings().stream())
                    .forEach(problem -> warnings.add(problem.in(Key.of(user).toString())));
        }
        return warnings;
    }

    /** Throws if only an admin may touch the definition, and the caller is none. */
    public void authorize(Definition definition, Definitions definitions, Caller caller) {
        if (!caller.is(Role.ADMIN)) {
            review(definition, definitions, caller);
        }
    }

    private Review review(Definition definition, Definitions definitions, Caller caller) {
        if (definition.kind() == Kind.CONNECTION || definition.kind() == Kind.DATA_MODEL) {
            caller.require(Role.ADMIN, "Changing a " + definition.kind().label());
        }
        Review review = new Review(definitions);
        for (DefinitionCheck check : checks) {
            try {
                check.check(definition, review);
            } catch (InvalidDefinition invalid) {
                invalid.problems().forEach(problem -> review.error(problem.path(), problem.code(), problem.message()));
            } catch (Failure failure) {
                if (failure.code().fault() != Fault.USER) {
                    throw failure;
                }
                review.error("", failure.code().name(), failure.getMessage());
            }
        }
        review.adminAction().ifPresent(action -> caller.require(Role.ADMIN, action));
        return review;
    }

    private static List<Problem> newlyBroken(Subscription user, Definitions before, Definitions after) {
        List<Problem> known = new Review(before).changeProblems(user);
        return new Review(after)
                .changeProblems(user).stream()
                        .filter(problem -> known.stream()
                                .noneMatch(old -> old.path().equals(problem.path())
                                        && old.code().equals(problem.code())))
                        .map(problem -> problem.in(Key.of(user).toString()))
                        .toList();
    }

    private static List<Definition> affected(List<Definition> saved, Definitions definitions) {
        return saved.stream()
                .flatMap(definition -> definition instanceof Query
                        ? definitions.subscriptionsRunning(definition.name()).stream()
                        : definition instanceof Subscription
                                ? definitions.usersOf(Key.of(definition)).stream()
                                        .filter(Query.class::isInstance)
                                        .flatMap(reader -> definitions.subscriptionsRunning(reader.name()).stream())
                                : definitions.usersOf(Key.of(definition)).stream())
                .distinct()
                .filter(user -> !saved.contains(user))
                .map(Definition.class::cast)
                .toList();
    }
}
