package dev.millrace.config.definition;

import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.extract.ModelExtract;
import dev.millrace.model.extract.TableExtract;
import dev.millrace.model.query.Query;
import dev.millrace.model.subscription.Subscription;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds what can bring opted-out records out in clear, by itself or through what it reads. */
public final class Unmasking {
    private Unmasking() {}

    /** The definition that unmasks: this one, a query that it runs, or a subscription whose streams those read. */
    public static Optional<Key> behind(Definition definition, Definitions definitions) {
        Set<Key> seen = new HashSet<>();
        Deque<Definition> open = new ArrayDeque<>(List.of(definition));
        while (!open.isEmpty()) {
            Definition next = open.pop();
            if (unmasks(next)) {
                return Optional.of(Key.of(next));
            }
            References.of(next).stream()
                    // A subscription names another only to start after it, and gets no rows that way.
                    .filter(key ->
                            key.kind() == Kind.QUERY || (key.kind() == Kind.SUBSCRIPTION && next instanceof Query))
                    .filter(seen::add)
                    .forEach(key -> definitions.find(key).ifPresent(open::add));
        }
        return Optional.empty();
    }

    private static boolean unmasks(Definition definition) {
        if (definition instanceof Subscription subscription) {
            return subscription.extract().stream()
                    .anyMatch(extract -> (extract instanceof TableExtract table && !table.maskOptOuts())
                            || (extract instanceof ModelExtract model && !model.maskOptOuts()));
        }
        return definition instanceof Query query && query.unmasked();
    }
}
