package dev.millrace.model.query;

import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.json.Fields;
import dev.millrace.model.parameter.Parameter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One saved SELECT, and where its rows go. */
public record Query(
        String name,
        @Nullable String title,
        @Nullable String description,
        Engine engine,
        String sql,
        @Nullable Long limit,
        List<Parameter> parameters,
        List<Input> inputs,
        Output output,
        boolean unmasked)
        implements Definition {
    public Query {
        Fields.definitionName(name);
        engine = requireNonNullElse(engine, Engine.POSTGRES);
        required(sql, "sql");
        parameters = listOf(parameters);
        inputs = listOf(inputs);
        required(output, "output");
    }

    @Override
    public Kind kind() {
        return Kind.QUERY;
    }
}
