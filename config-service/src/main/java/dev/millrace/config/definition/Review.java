package dev.millrace.config.definition;

import dev.millrace.config.Suggestions;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.state.ChangeRules;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the checks see of the other definitions, and what they say of the one in hand. */
public final class Review {
    private static final int MAX_LISTED = 20;

    private final Definitions definitions;
    private final Set<Problem> errors = new LinkedHashSet<>();
    private final Set<Problem> warnings = new LinkedHashSet<>();
    private @Nullable String adminAction;

    public Review(Definitions definitions) {
        this.definitions = definitions;
    }

    /** As they will be once the save is through. */
    public Definitions definitions() {
        return definitions;
    }

    public <T extends Definition> Optional<T> find(Class<T> type, String name) {
        return definitions.find(type, name);
    }

    /** The same, with an error at {@code path} if there is none of that name. */
    public <T extends Definition> Optional<T> require(Class<T> type, String name, String path) {
        return require(type, name, path, any -> true);
    }

    /** @param suits which of the other definitions the error may offer in its place */
    public <T extends Definition> Optional<T> require(Class<T> type, String name, String path, Predicate<T> suits) {
        Key key = new Key(Kind.of(type), name);
        if (definitions.find(key).isEmpty()) {
            List<String> names = definitions.names(key.kind()).stream()
                    .filter(other -> find(type, other).filter(suits).isPresent())
                    .toList();
            List<String> offered = names.size() > MAX_LISTED ? Suggestions.closeTo(name, names) : names;
            String choice = offered.isEmpty() ? "correct the name" : "use one of " + String.join(", ", offered);
            error(
                    path,
                    "UNKNOWN_" + key.kind().name(),
                    "There is no %s; save it first or in the same apply, or %s".formatted(key, choice));
        }
        return find(type, name);
    }

    public Plan plan(Subscription subscription) {
        return Plans.of(definitions, subscription).plan();
    }

    /** Nothing if a query or a model is missing or unreadable, which the check of that part reports. */
    public Optional<DataFlow> flow(Subscription subscription) {
        try {
            return Optional.of(DataFlow.of(plan(subscription)));
        } catch (Failure reportedElsewhere) {
            return Optional.empty();
        }
    }

    /** Where it would take changes for all the rows. */
    public List<Problem> changeProblems(Subscription subscription) {
        return flow(subscription).map(ChangeRules::brokenBy).orElse(List.of());
    }

    public void error(String path, String code, String message) {
        errors.add(new Problem(path, code, message));
    }

    public void warn(String path, String code, String message) {
        warnings.add(new Problem(path, code, message));
    }

    /** @param action what is done, as in "Saving a query that unmasks" */
    public void requireAdmin(String action) {
        adminAction = action;
    }

    public List<Problem> errors() {
        return List.copyOf(errors);
    }

    public List<Problem> warnings() {
        return List.copyOf(warnings);
    }

    public Optional<String> adminAction() {
        return Optional.ofNullable(adminAction);
    }
}
