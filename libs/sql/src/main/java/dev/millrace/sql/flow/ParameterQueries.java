package dev.millrace.sql.flow;

import dev.millrace.model.parameter.Parameter;
import dev.millrace.model.query.Query;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.step.QueryStep;
import dev.millrace.model.step.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The queries that {@code queryResult} parameters name, and those that theirs name in turn. */
public final class ParameterQueries {
    private ParameterQueries() {}

    /** Leaves out the queries that {@code find} does not know. */
    public static List<Query> behind(List<Parameter> parameters, Function<String, Optional<Query>> find) {
        Map<String, Query> found = new LinkedHashMap<>();
        Deque<Parameter> open = new ArrayDeque<>(parameters);
        while (!open.isEmpty()) {
            if (open.pop() instanceof Parameter.QueryResult result && !found.containsKey(result.query())) {
                find.apply(result.query()).ifPresent(query -> {
                    found.put(query.name(), query);
                    open.addAll(query.parameters());
                });
            }
        }
        return List.copyOf(found.values());
    }

    static List<Query> of(Plan plan) {
        List<Parameter> parameters = new ArrayList<>(plan.subscription().parameters());
        for (Step step : plan.subscription().enabledSteps()) {
            if (step instanceof QueryStep query) {
                parameters.addAll(plan.query(query.query()).parameters());
            }
        }
        return behind(parameters, name -> Optional.of(plan.query(name)));
    }
}
