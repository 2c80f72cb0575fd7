package dev.millrace.config.preview;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.api.Caller;
import dev.millrace.api.Role;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Plans;
import dev.millrace.config.definition.Reviewer;
import dev.millrace.config.job.Errands;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.json.Json;
import dev.millrace.model.parameter.Parameter;
import dev.millrace.model.parameter.Placeholders;
import dev.millrace.model.query.Engine;
import dev.millrace.model.query.Input;
import dev.millrace.model.query.Query;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.stage.Results;
import dev.millrace.model.step.QueryStep;
import dev.millrace.model.step.Step;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.SelectStatement;
import dev.millrace.sql.TableReference;
import dev.millrace.store.Datasets;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs one SELECT as a job that leaves nothing behind. */
@Singleton
public final class SqlEditor {
    private static final String NAME = Plan.EDITOR_QUERY;
    private static final int DEFAULT_ROWS = 1000;
    private static final int MAX_ROWS = 100_000;

    private final DefinitionStore store;
    private final Reviewer reviewer;
    private final Errands errands;
    private final Datasets datasets;

    /**
     * @param parameters a list as in a query, or a mapping of names to values
     * @param subscription its extracts and steps run first, in full, as far as the SQL reads them
     */
    public record Request(
            String sql,
            @Nullable Engine engine,
            @Nullable JsonNode parameters,
            List<Input> inputs,
            @Nullable String subscription,
            boolean unmasked,
            Integer limit) {
        public Request {
            required(sql, "sql");
            inputs = listOf(inputs);
            limit = requireNonNullElse(limit, DEFAULT_ROWS);
            if (limit < 0 || limit > MAX_ROWS) {
                throw invalid(
                        "limit",
                        "INVALID_VALUE",
                        "'limit' must be from 0 to %d; publish a subscription to get more rows".formatted(MAX_ROWS));
            }
        }
    }

    private record Values(Map<String, String> parameters) {}

    SqlEditor(DefinitionStore store, Reviewer reviewer, Errands errands, Datasets datasets) {
        this.store = store;
        this.reviewer = reviewer;
        this.errands = errands;
        this.datasets = datasets;
    }

    public Sample run(Request request, Caller caller) {
        return runInPlaceOf(null, request, caller);
    }

    /** @param replaced a saved query. If it is a step of the subscription, only the steps before it run first */
    public Sample runInPlaceOf(@Nullable String replaced, Request request, Caller caller) {
        Query query = query(request);
        Definitions definitions = store.current().with(List.of(query));
        reviewer.authorize(query, definitions, caller);
        Subscription around = around(query, request.subscription(), replaced, definitions, caller);
        JsonNode given = request.parameters();
        Map<String, String> values = given != null && given.isObject()
                ? Json.PUBLIC
                        .bind(JsonNodeFactory.instance.objectNode().set("parameters", given), Values.class)
                        .parameters()
                : Map.of();
        Results results = resultsOf(
                Plans.of(definitions, around).given(values).preview(null).plan(), caller);
        return Sample.of(requireNonNull(results.datasets().get(NAME)), request.limit(), datasets);
    }

    /** Workers call a query by its name, and the user gave this one none. */
    private Results resultsOf(Plan plan, Caller caller) {
        try {
            return errands.run(plan, caller);
        } catch (InvalidDefinition e) {
            throw e;
        } catch (Failure e) {
            String message = e.getMessage()
                    .replace("Query '" + NAME + "'", "The query")
                    .replace("query '" + NAME + "'", "the query");
            throw new Failure(e.code(), message, e);
        }
    }

    /** One row more than is shown tells whether there are more. */
    private static Query query(Request request) {
        ObjectNode tree = JsonNodeFactory.instance
                .objectNode()
                .put("name", NAME)
                .put("sql", request.sql())
                .put("limit", request.limit() + 1)
                .put("unmasked", request.unmasked());
        tree.putObject("output").put("file", NAME);
        tree.set("engine", Json.PUBLIC.tree(requireNonNullElse(request.engine(), Engine.POSTGRES)));
        tree.set("inputs", Json.PUBLIC.tree(request.inputs()));
        if (request.parameters() != null && !request.parameters().isObject()) {
            tree.set("parameters", request.parameters());
        }
        return Json.PUBLIC.bind(tree, Query.class);
    }

    private Subscription around(
            Query query, @Nullable String name, @Nullable String replaced, Definitions definitions, Caller caller) {
        List<TableReference> tables = SelectStatement.of(query).tables();
        ObjectNode tree = JsonNodeFactory.instance.objectNode().put("name", NAME);
        if (name != null) {
            Subscription saved = definitions.get(Subscription.class, name);
            reviewer.authorize(saved, definitions, caller);
            if (saved.parameters().stream()
                    .anyMatch(parameter -> parameter instanceof Parameter.Encrypted
                            && Placeholders.names(query.sql()).contains(parameter.name()))) {
                caller.require(Role.ADMIN, "Using a subscription's encrypted parameter");
            }
            List<Step> before = saved.steps().stream()
                    .takeWhile(step ->
                            !(step instanceof QueryStep named && named.query().equals(replaced)))
                    .toList();
            tree = Prelude.reading(tables, saved, before, definitions).tree();
        }
        tree.withArrayProperty("steps").addObject().put("query", NAME);
        return Json.REVEALED.bind(tree, Subscription.class);
    }
}
