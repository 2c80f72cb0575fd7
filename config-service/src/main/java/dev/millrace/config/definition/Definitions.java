package dev.millrace.config.definition;

import dev.millrace.config.Suggestions;
import dev.millrace.model.connection.Connection;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.parameter.Parameter;
import dev.millrace.model.query.Query;
import dev.millrace.model.step.QueryStep;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.flow.ParameterQueries;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** All the definitions at one moment, the built-in connections included. It never changes. */
public final class Definitions {
    private static final Comparator<Key> ORDER = Comparator.comparing(Key::kind).thenComparing(Key::name);

    public static final Definitions BUILT_IN =
            new Definitions(new TreeMap<>(ORDER)).with(List.copyOf(Connection.builtIn()));

    private final NavigableMap<Key, Definition> byKey;

    private Definitions(NavigableMap<Key, Definition> byKey) {
        this.byKey = byKey;
    }

    public Definitions with(Collection<Definition> added) {
        NavigableMap<Key, Definition> more = new TreeMap<>(byKey);
        added.forEach(definition -> more.put(Key.of(definition), definition));
        return new Definitions(more);
    }

    public Definitions without(Key key) {
        NavigableMap<Key, Definition> fewer = new TreeMap<>(byKey);
        fewer.remove(key);
        return new Definitions(fewer);
    }

    public Optional<Definition> find(Key key) {
        return Optional.ofNullable(byKey.get(key));
    }

    public <T extends Definition> Optional<T> find(Class<T> type, String name) {
        return find(new Key(Kind.of(type), name)).filter(type::isInstance).map(type::cast);
    }

    public Definition get(Key key) {
        return find(key).orElseThrow(() -> notFound(key));
    }

    public <T extends Definition> T get(Class<T> type, String name) {
        return find(type, name).orElseThrow(() -> notFound(new Key(Kind.of(type), name)));
    }

    /** In name order. */
    public <T extends Definition> List<T> all(Class<T> type) {
        Kind kind = Kind.of(type);
        return byKey.subMap(new Key(kind, ""), new Key(kind, "\uFFFF")).values().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    /** The definitions that name this one. */
    public List<Definition> usersOf(Key key) {
        return byKey.values().stream()
                .filter(user -> !Key.of(user).equals(key) && References.of(user).contains(key))
                .toList();
    }

    /** The subscriptions that run a query, as a step or for a parameter's value. */
    public List<Subscription> subscriptionsRunning(String query) {
        return all(Subscription.class).stream()
                .filter(subscription -> queriesOf(subscription).stream()
                        .anyMatch(each -> each.name().equals(query)))
                .toList();
    }

    /** The queries that a subscription runs, or would with all its steps enabled. */
    public List<Query> queriesOf(Subscription subscription) {
        List<Query> steps = subscription.steps().stream()
                .flatMap(step ->
                        step instanceof QueryStep named ? find(Query.class, named.query()).stream() : Stream.empty())
                .toList();
        List<Parameter> parameters = Stream.concat(
                        subscription.parameters().stream(),
                        steps.stream().flatMap(query -> query.parameters().stream()))
                .toList();
        return Stream.concat(
                        steps.stream(), ParameterQueries.behind(parameters, name -> find(Query.class, name)).stream())
                .distinct()
                .toList();
    }

    List<String> names(Kind kind) {
        return all(kind.type()).stream().map(Definition::name).toList();
    }

    /** Every role may list definitions, so the message can name others. */
    Failure notFound(Key key) {
        return Suggestions.notFound(key.kind().label(), key.name(), names(key.kind()));
    }
}
