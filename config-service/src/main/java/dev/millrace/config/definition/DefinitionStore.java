package dev.millrace.config.definition;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Caller;
import dev.millrace.config.Control;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.json.Json;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The saved definitions. Each replica holds them all, and catches up with the new revisions whenever it is asked. */
@Singleton
public final class DefinitionStore {
    private final Json json;
    private final Clock clock;
    private final AtomicReference<State> state = new AtomicReference<>(new State(0, Map.of(), Definitions.BUILT_IN));

    /** Saves take turns, so revisions become visible in the order of their ids. */
    public record State(long lastId, Map<Key, Saved> saved, Definitions definitions) {}

    DefinitionStore(Json json, Clock clock) {
        this.json = json;
        this.clock = clock;
    }

    public Definitions current() {
        return state().definitions();
    }

    /** A transaction must not call this once it has written a revision, which might yet be rolled back. */
    public State state() {
        State known = requireNonNull(state.get());
        List<Revision> newer = Control.call(() -> Revision.newestSince(known.lastId()));
        if (newer.isEmpty()) {
            return known;
        }
        Map<Key, Saved> saved = new HashMap<>(known.saved());
        newer.forEach(revision ->
                saved.compute(revision.key(), (key, old) -> revision.saved(json).orElse(null)));
        State next = new State(
                newer.get(newer.size() - 1).id,
                saved,
                Definitions.BUILT_IN.with(
                        saved.values().stream().map(Saved::definition).toList()));
        state.compareAndSet(known, next);
        return next;
    }

    /** Newest first, without deletions. */
    public List<Saved> revisions(Key key, int before, int limit) {
        return Control.call(() -> Revision.of(key, before, limit)).stream()
                .flatMap(revision -> revision.saved(json).stream())
                .toList();
    }

    /** Adds a revision; one with no definition is a deletion. */
    void write(Key key, @Nullable Definition definition, Caller caller) {
        Optional<Revision> last =
                Revision.of(key, Integer.MAX_VALUE, 1).stream().findFirst();
        Optional<Revision> living = last.filter(revision -> revision.body != null);
        Revision revision = new Revision();
        revision.kind = key.kind();
        revision.name = key.name();
        revision.number = last.map(each -> each.number + 1).orElse(1);
        revision.body = definition == null ? null : json.write(definition);
        revision.savedAt = clock.instant();
        revision.savedBy = caller.name();
        revision.createdAt = living.map(each -> each.createdAt).orElse(revision.savedAt);
        revision.createdBy = living.map(each -> each.createdBy).orElse(revision.savedBy);
        revision.persist();
    }
}
