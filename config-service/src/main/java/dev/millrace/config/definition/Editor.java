package dev.millrace.config.definition;

import static dev.millrace.model.json.Fields.invalid;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.api.Caller;
import dev.millrace.config.Control;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Documents;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.failure.StillUsed;
import dev.millrace.model.json.Json;
import dev.millrace.model.json.YamlText;
import dev.millrace.model.query.Query;
import dev.millrace.model.subscription.Subscription;
import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Saves and deletes definitions, all or none. */
@Singleton
public final class Editor {
    private final DefinitionStore store;
    private final Reviewer reviewer;
    private final Event<DefinitionsChanged> changes;

    /** Definitions that have passed every check, and the others around them. */
    public record Draft(List<Definition> given, Definitions definitions, Applied applied) {}

    Editor(DefinitionStore store, Reviewer reviewer, Event<DefinitionsChanged> changes) {
        this.store = store;
        this.reviewer = reviewer;
        this.changes = changes;
    }

    /** Reads every document of a text, and reports the mistakes of all of them at once. */
    public static List<Definition> parse(String text) {
        Map<Key, Definition> definitions = new LinkedHashMap<>();
        List<Problem> problems = new ArrayList<>();
        List<JsonNode> documents = YamlText.documents(text);
        for (int index = 0; index < documents.size(); index++) {
            JsonNode document = documents.get(index);
            String place = Documents.label(document, index);
            try {
                Definition definition = Documents.read(document);
                if (definitions.put(Key.of(definition), definition) != null) {
                    throw invalid("name", "REPEATED_NAME", "It is defined twice; remove or rename one");
                }
            } catch (InvalidDefinition e) {
                e.problems().forEach(problem -> problems.add(problem.in(place)));
            }
        }
        if (!problems.isEmpty()) {
            throw new InvalidDefinition(problems);
        }
        return List.copyOf(definitions.values());
    }

    /** Saves the documents of a text, or in a dry run only says what that would do. */
    public Applied apply(String text, boolean dryRun, Caller caller) {
        List<Definition> given = parse(text);
        if (given.isEmpty()) {
            throw invalid(
                    "",
                    "MISSING_FIELD",
                    "The text holds no definition; give YAML documents that each have 'kind' and 'name'");
        }
        return dryRun ? draft(given, caller).applied() : save(given, caller, state -> {});
    }

    /** Checks definitions as a save would, and saves nothing. */
    public Draft draft(List<Definition> given, Caller caller) {
        return draft(given, store.current(), caller);
    }

    /** @param precondition throws if the stored state is not the one that the caller has seen */
    public Applied save(List<Definition> given, Caller caller, Consumer<DefinitionStore.State> precondition) {
        return Control.call(() -> {
            Definitions before = lock(precondition);
            Draft draft = draft(given, before, caller);
            Set<Key> changed = draft.applied().changes().stream()
                    .filter(change -> change.action() != Applied.Action.UNCHANGED)
                    .map(change -> new Key(change.kind(), change.name()))
                    .collect(toCollection(LinkedHashSet::new));
            commit(new DefinitionsChanged(before, draft.definitions(), changed, caller));
            return draft.applied();
        });
    }

    /** Secrets are copied too. A subscription's copy is disabled. */
    public Applied copy(Key original, String name, Caller caller) {
        ObjectNode tree = ((ObjectNode) Json.REVEALED.tree(store.current().get(original))).put("name", name);
        Definition copy = Json.REVEALED.bind(
                original.kind() == Kind.SUBSCRIPTION ? tree.put("enabled", false) : tree,
                original.kind().type());
        return save(List.of(UnfilledVariables.escape(copy)), caller, Preconditions.absent(Key.of(copy)));
    }

    /** With {@code force}, a query is first taken out of the subscriptions that have it as a step. */
    public void delete(Key key, boolean force, Caller caller, Consumer<DefinitionStore.State> precondition) {
        Control.run(() -> {
            Definitions before = lock(precondition);
            if (Definitions.BUILT_IN.find(key).isPresent()) {
                throw new Failure(CommonError.CONFLICT, key + " is built in, and stays");
            }
            reviewer.authorize(before.get(key), before, caller);
            List<Definition> unlinked = new ArrayList<>();
            if (force && key.kind() == Kind.QUERY) {
                for (Subscription user : before.subscriptionsRunning(key.name())) {
                    reviewer.authorize(user, before, caller);
                    unlinked.add(Unlinking.without(before.get(Query.class, key.name()), user, before));
                }
            }
            Definitions after = before.with(unlinked).without(key);
            refuseIfUsed(key, after.usersOf(key), force);
            Set<Key> changed = Stream.concat(unlinked.stream().map(Key::of), Stream.of(key))
                    .collect(toCollection(LinkedHashSet::new));
            commit(new DefinitionsChanged(before, after, changed, caller));
        });
    }

    private Draft draft(List<Definition> given, Definitions before, Caller caller) {
        List<Definition> merged =
                given.stream().map(definition -> completed(definition, before)).toList();
        List<Applied.Change> outcome = merged.stream()
                .map(definition -> Applied.Change.of(definition, before.find(Key.of(definition))))
                .toList();
        // An editor may apply a package whose connections and models are there already, just as they are.
        List<Definition> toReview = IntStream.range(0, merged.size())
                .filter(index -> outcome.get(index).action() != Applied.Action.UNCHANGED
                        || merged.get(index) instanceof Query
                        || merged.get(index) instanceof Subscription
                        || !Json.secretsIn(given.get(index)).isEmpty())
                .mapToObj(merged::get)
                .toList();
        Definitions after = before.with(merged);
        return new Draft(merged, after, new Applied(outcome, reviewer.approve(toReview, before, after, caller)));
    }

    private static Definition completed(Definition given, Definitions stored) {
        try {
            Optional<Definition> old = stored.find(Key.of(given));
            Definition resolved = UnfilledVariables.resolve(given, old);
            return old.map(saved -> KeptSecrets.merge(resolved, saved)).orElse(resolved);
        } catch (InvalidDefinition e) {
            throw new InvalidDefinition(e.problems().stream()
                    .map(problem -> problem.in(Key.of(given).toString()))
                    .toList());
        }
    }

    private Definitions lock(Consumer<DefinitionStore.State> precondition) {
        Control.lock(Control.Lock.DEFINITIONS);
        DefinitionStore.State state = store.state();
        precondition.accept(state);
        return state.definitions();
    }

    private void commit(DefinitionsChanged change) {
        changes.fire(change);
        change.changed()
                .forEach(key -> store.write(key, change.after().find(key).orElse(null), change.caller()));
    }

    private static void refuseIfUsed(Key key, List<Definition> users, boolean forced) {
        if (!users.isEmpty()) {
            String way =
                    key.kind() == Kind.QUERY && !forced ? ", or delete with force to take it out of their steps" : "";
            throw new StillUsed(
                    "%s is used by %s; change or delete those first%s"
                            .formatted(
                                    key,
                                    users.stream()
                                            .map(user -> Key.of(user).toString())
                                            .collect(joining(", ")),
                                    way),
                    users.stream().map(Definition::name).toList());
        }
    }
}
