package dev.millrace.transform;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.parameter.Parameter;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.query.Query;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.model.step.QueryStep;
import dev.millrace.model.step.Step;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.SelectStatement;
import dev.millrace.store.Datasets;
import dev.millrace.store.RowReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives {@code queryResult} parameters their values. Each query runs once, over the extracts and the bound tables. */
final class QueryResults {
    private final StageRequest request;
    private final QueryRunner queries;
    private final Datasets datasets;
    private final Map<String, @Nullable String> values;

    QueryResults(StageRequest request, QueryRunner queries, Datasets datasets) {
        this.request = request;
        this.queries = queries;
        this.datasets = datasets;
        values = new LinkedHashMap<>(request.results().parameters());
    }

    /** Later stages use the subscription's parameters too, so all of those are resolved. */
    Results resolve() {
        Subscription subscription = request.plan().subscription();
        List<String> names =
                subscription.parameters().stream().map(Parameter::name).toList();
        Parameters.of(beforeSteps()).unresolvedQueries(names).forEach(query -> resolve(query, List.of()));
        for (Step step : subscription.enabledSteps()) {
            if (step instanceof QueryStep query) {
                resolveFor(request.plan().query(query.query()), List.of());
            }
        }
        return request.results().withParameters(values);
    }

    private void resolveFor(Query query, List<String> waiting) {
        Set<String> placeholders = SelectStatement.of(query).placeholders();
        Parameters.of(beforeSteps())
                .with(query)
                .unresolvedQueries(placeholders)
                .forEach(needed -> resolve(needed, waiting));
    }

    private void resolve(String name, List<String> waiting) {
        if (values.containsKey(name)) {
            return;
        }
        List<String> chain = Stream.concat(waiting.stream(), Stream.of(name)).toList();
        if (waiting.contains(name)) {
            throw new Failure(
                    TransformError.NOT_ONE_VALUE,
                    "Query '%s' needs its own result as a parameter (%s); give one of these parameters another source"
                            .formatted(name, String.join(" needs ", chain)));
        }
        Query query = request.plan().query(name);
        resolveFor(query, chain);
        Dataset result = queries.run(query, beforeSteps(), 2L, bytes -> {}).dataset();
        if (result.rows() != 1 || result.columns().size() != 1) {
            String found = result.columns().size() != 1
                    ? result.columns().size() + " columns"
                    : result.rows() == 0 ? "no row" : "more than one row";
            throw new Failure(
                    TransformError.NOT_ONE_VALUE,
                    "Query '%s' is a parameter's value, but it gave %s; make it give exactly one value, as SELECT max(...) does"
                            .formatted(name, found));
        }
        try (RowReader rows = datasets.rows(result)) {
            values.put(name, rows.iterator().next()[0]);
        }
    }

    private StageRequest beforeSteps() {
        return request.with(request.results().withSteps(List.of()).withParameters(values));
    }
}
