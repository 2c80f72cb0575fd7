package dev.millrace.config.definition;

import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.extract.Extract;
import dev.millrace.model.extract.ModelExtract;
import dev.millrace.model.parameter.Parameter;
import dev.millrace.model.query.Query;
import dev.millrace.model.step.QueryStep;
import dev.millrace.model.subscription.Subscription;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which other definitions a definition names. */
public final class References {
    private final Set<Key> keys = new LinkedHashSet<>();

    private References() {}

    public static Set<Key> of(Definition definition) {
        References references = new References();
        if (definition instanceof Subscription subscription) {
            references.addAll(subscription);
        } else if (definition instanceof Query query) {
            references.addAll(query.parameters());
            query.inputs().forEach(input -> references.add(Kind.SUBSCRIPTION, input.subscription()));
        } else if (definition instanceof DataModel model) {
            references.add(Kind.CONNECTION, model.connection());
        }
        return references.keys;
    }

    private void addAll(Subscription subscription) {
        for (Extract extract : subscription.extract()) {
            add(Kind.CONNECTION, extract.connection());
            add(Kind.DATA_MODEL, extract instanceof ModelExtract records ? records.model() : null);
        }
        subscription.steps().forEach(step -> add(Kind.QUERY, step instanceof QueryStep named ? named.query() : null));
        addAll(subscription.parameters());
        Stream.ofNullable(subscription.publish())
                .flatMap(publish -> publish.to().stream())
                .forEach(target -> add(Kind.CONNECTION, target.connection()));
        subscription.notifications().stream()
                .flatMap(notify -> Stream.ofNullable(notify.webhook()))
                .forEach(webhook -> add(Kind.CONNECTION, webhook.connection()));
        subscription.triggers().after().forEach(after -> add(Kind.SUBSCRIPTION, after.subscription()));
    }

    private void addAll(List<Parameter> parameters) {
        parameters.forEach(parameter ->
                add(Kind.QUERY, parameter instanceof Parameter.QueryResult result ? result.query() : null));
    }

    private void add(Kind kind, @Nullable String name) {
        if (name != null) {
            keys.add(new Key(kind, name));
        }
    }
}
