package dev.millrace.steps;

import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.databind.node.IntNode;
import dev.millrace.model.step.ColumnRef;
import dev.millrace.sql.SqlDialect;
import dev.millrace.sql.rank.ByValue;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Orders the rows. Nulls come last, and rows that tie keep their order. */
public record Sort(List<Key> by) implements SqlOperation {
    private static final Pattern NUMERIC_TYPE = Pattern.compile("smallint|integer|bigint|numeric(\\(.*\\))?");
    private static final Pattern FLOATING_TYPE = Pattern.compile("real|double precision");

    /** With no {@code type}, a column that its source holds as numbers sorts as numbers, and any other as text. */
    public record Key(
            ColumnRef column,
            @Nullable ValueType type,
            @Nullable String format,
            Boolean descending) {
        public Key {
            required(column, "column");
            StepFields.formatOnlyForDates(format, type);
            descending = requireNonNullElse(descending, false);
        }

        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Key named(String name) {
            return new Key(new ColumnRef.Named(name), null, null, false);
        }

        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Key indexed(int index) {
            return new Key(ColumnRef.read(IntNode.valueOf(index)), null, null, false);
        }
    }

    public Sort {
        by = StepFields.nonEmpty(by, "by");
    }

    @Override
    public Relation apply(Relation unstored, Workspace workspace) {
        Relation input = workspace.stored(unstored);
        Survey survey = new Survey(input, workspace);
        String order = by.stream()
                .map(key -> order(key, input.field(key.column()), survey))
                .collect(joining(", "));
        return workspace.store(input.fields(), input.source(), "ORDER BY %s, rowid".formatted(order));
    }

    private static String order(Key key, Field field, Survey survey) {
        String direction = (key.descending() ? " DESC" : "") + " NULLS LAST";
        return key.type() == null && field.column().holdsNumbersAsText()
                ? ByValue.keys(field.sql(), direction, SqlDialect.DUCKDB)
                : value(key, field, survey) + direction;
    }

    private static String value(Key key, Field field, Survey survey) {
        if (key.type() == null && FLOATING_TYPE.matcher(field.type()).matches()) {
            return "CAST(%s AS DOUBLE)".formatted(field.sql());
        }
        ValueType natural = NUMERIC_TYPE.matcher(field.type()).matches() ? ValueType.NUMBER : ValueType.TEXT;
        return switch (requireNonNullElse(key.type(), natural)) {
            case TEXT -> field.sql();
            case NUMBER -> new NumberColumn(field, survey).value();
            case DATE -> new DateColumn(field, key.format(), survey).value();
        };
    }
}
