package dev.millrace.config.check;

import dev.millrace.config.definition.Definitions;
import dev.millrace.model.parameter.Parameter;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.query.Query;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Which parameter each placeholder of a query stands for, beside those of a subscription, which win. */
record ParameterScope(List<Parameter> inherited, Definitions definitions) {
    List<String> undeclared(Query query) {
        return placeholders(query)
                .filter(name -> !Parameters.BUILT_IN.contains(name)
                        && parameter(query, name).isEmpty())
                .toList();
    }

    /** Whether the query's result is needed, through {@code queryResult} parameters, to run it. */
    boolean needsItself(Query query) {
        Set<String> needed = new HashSet<>();
        Deque<Query> open = new ArrayDeque<>(List.of(query));
        while (!open.isEmpty()) {
            Query next = open.pop();
            placeholders(next).flatMap(name -> parameter(next, name).stream()).forEach(parameter -> {
                if (parameter instanceof Parameter.QueryResult result && needed.add(result.query())) {
                    definitions.find(Query.class, result.query()).ifPresent(open::add);
                }
            });
        }
        return needed.contains(query.name());
    }

    private Optional<Parameter> parameter(Query query, String name) {
        return Stream.concat(inherited.stream(), query.parameters().stream())
                .filter(parameter -> parameter.name().equals(name))
                .findFirst();
    }

    private static Stream<String> placeholders(Query query) {
        return SqlCheck.statement(query).stream().flatMap(statement -> statement.placeholders().stream());
    }
}
