package dev.millrace.transform.step;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.millrace.model.step.Sort;
import dev.millrace.model.step.ValueType;
import java.util.regex.Pattern;

final class SortStep {
    private static final Pattern NUMERIC_TYPE = Pattern.compile("smallint|integer|bigint|numeric(\\(.*\\))?");
    private static final Pattern FLOATING_TYPE = Pattern.compile("real|double precision");

    private SortStep() {}

    static Relation apply(Sort step, Relation unstored, Workspace workspace) {
        Relation input = workspace.stored(unstored);
        Survey survey = new Survey(input, workspace);
        String order = step.by().stream()
                .map(key -> value(key, input.field(key.column()), survey) + (key.descending() ? " DESC" : "")
                        + " NULLS LAST")
                .collect(joining(", "));
        return workspace.store(input.fields(), input.source(), "ORDER BY %s, rowid".formatted(order));
    }

    private static String value(Sort.Key key, Field field, Survey survey) {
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
