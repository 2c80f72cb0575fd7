package dev.millrace.config.definition;

import static dev.millrace.model.json.Fields.required;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.millrace.model.connection.Connection;
import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.json.Json;
import dev.millrace.model.parameter.Parameter;
import dev.millrace.model.query.Input;
import dev.millrace.model.query.Query;
import dev.millrace.model.secret.Secret;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.stage.Purpose;
import dev.millrace.model.subscription.Subscription;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers what a job of a subscription needs. A definition that is missing is left out, for the plan's reader to name. */
public final class Plans {
    private final Definitions definitions;
    private final Subscription subscription;
    private Purpose purpose = Purpose.RUN;
    private Map<String, String> values = Map.of();
    private @Nullable Long rowLimit;
    private @Nullable String uploadTable;
    private Neighbours neighbours;

    private final Set<String> connections = new LinkedHashSet<>();

    private Plans(Definitions definitions, Subscription subscription) {
        this.definitions = definitions;
        this.subscription = subscription;
        neighbours = new Neighbours(definitions, List.of(subscription.name()), true);
    }

    public static Plans of(Definitions definitions, Subscription subscription) {
        return new Plans(definitions, subscription);
    }

    /** A plan that only looks at one connection. */
    public static Plan inspecting(Definitions definitions, String connection, Purpose purpose) {
        Plans plans = new Plans(
                definitions,
                Json.PUBLIC.bind(JsonNodeFactory.instance.objectNode().put("name", connection), Subscription.class));
        plans.purpose = purpose;
        plans.connections.add(definitions.get(Connection.class, connection).name());
        return plans.plan();
    }

    public Plans given(Map<String, String> parameterValues) {
        values = parameterValues;
        return this;
    }

    /** Gives it the values that the leader's job was given, for its parameters of the same names. A secret stays one. */
    public Plans following(Plan leader) {
        Map<String, String> inherited = new LinkedHashMap<>();
        for (Parameter parameter : parameters(definitions.queriesOf(subscription))) {
            Secret secret = leader.secretOverrides().get(parameter.name());
            if (leader.overrides().containsKey(parameter.name())) {
                inherited.put(parameter.name(), leader.overrides().get(parameter.name()));
            } else if (secret != null && parameter instanceof Parameter.Encrypted) {
                inherited.put(parameter.name(), secret.held());
            }
        }
        return given(inherited);
    }

    public Plans preview(@Nullable Long rows) {
        purpose = Purpose.PREVIEW;
        rowLimit = rows;
        return this;
    }

    public Plans upload(String table) {
        purpose = Purpose.UPLOAD;
        uploadTable = table;
        return this;
    }

    public Plan plan() {
        List<Query> queries = definitions.queriesOf(subscription);
        for (Key key : References.of(subscription)) {
            if (key.kind() == Kind.CONNECTION) {
                connections.add(key.name());
            } else if (key.kind() == Kind.DATA_MODEL) {
                definitions.find(DataModel.class, key.name()).ifPresent(model -> connections.add(model.connection()));
            }
        }
        Set<String> encrypted = parameters(queries).stream()
                .filter(Parameter.Encrypted.class::isInstance)
                .map(Parameter::name)
                .collect(toSet());
        Map<String, String> plain = new LinkedHashMap<>(values);
        plain.keySet().removeAll(encrypted);
        Map<String, Secret> secret = new LinkedHashMap<>();
        values.forEach((name, value) -> {
            if (encrypted.contains(name)) {
                secret.put(name, new Secret(required(value, "parameters." + name)));
            }
        });
        return new Plan(
                purpose,
                subscription,
                queries,
                connections.stream()
                        .flatMap(name -> definitions.find(Connection.class, name).stream())
                        .toList(),
                definitions.all(DataModel.class).stream()
                        .filter(model -> connections.contains(model.connection()))
                        .toList(),
                plain,
                secret,
                rowLimit,
                uploadTable,
                followedDatasets(),
                Unmasking.behind(subscription, definitions).isPresent(),
                neighbours.streamsBehind(queries),
                neighbours.choosersOfFollowers());
    }

    Plans among(Neighbours others) {
        neighbours = others;
        return this;
    }

    private List<Parameter> parameters(List<Query> queries) {
        return Stream.concat(
                        subscription.parameters().stream(),
                        queries.stream().flatMap(query -> query.parameters().stream()))
                .toList();
    }

    private List<String> followedDatasets() {
        return definitions.all(Query.class).stream()
                .flatMap(query -> query.inputs().stream())
                .filter(input -> input.subscription().equals(subscription.name()))
                .map(Input::dataset)
                .distinct()
                .toList();
    }
}
