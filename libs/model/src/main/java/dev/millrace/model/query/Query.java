package dev.millrace.model.query;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.millrace.model.builder.Builder;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.json.Fields;
import dev.millrace.model.parameter.Parameter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One saved SELECT, and where its rows go.
 *
 * @param sql with a builder, what the builder generates
 * @param unmasked whether reporting tables show opted-out records in clear
 * @param changesOnly whether it is meant to work on changes alone, where that would else be refused as a mistake
 */
public record Query(
        String name,
        @Nullable String title,
        @Nullable String description,
        @Nullable Direction direction,
        Engine engine,
        @Nullable Builder builder,
        String sql,
        @Nullable Long limit,
        List<Parameter> parameters,
        List<Input> inputs,
        Output output,
        boolean unmasked,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean changesOnly)
        implements Definition {
    public Query {
        Fields.definitionName(name);
        engine = requireNonNullElse(engine, Engine.POSTGRES);
        sql = builder == null ? required(sql, "sql") : generated(builder, engine, sql);
        if (limit != null && limit < 0) {
            throw invalid("limit", "INVALID_VALUE", "The limit can't be negative; remove it to get every row");
        }
        parameters = Parameter.distinct(parameters);
        inputs = Fields.distinct(listOf(inputs), input -> input.as().toLowerCase(Locale.ROOT), "inputs", "as");
        output = requireNonNullElse(output, Output.NONE);
    }

    @Override
    public Kind kind() {
        return Kind.QUERY;
    }

    /** A query that was read back has both; SQL that someone wrote is not thrown away in silence. */
    private static String generated(Builder builder, Engine engine, @Nullable String sql) {
        if (sql != null && !sql.contains(Builder.NOTICE)) {
            throw invalid("sql", "INVALID_VALUE", "A query has either 'sql' or 'builder'; remove one");
        }
        return builder.sql(engine) + "\n" + Builder.NOTICE;
    }
}
