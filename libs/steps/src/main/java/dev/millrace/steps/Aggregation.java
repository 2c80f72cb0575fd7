package dev.millrace.steps;

import static java.util.Objects.requireNonNull;

import dev.millrace.model.dataset.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The SQL that makes one value of several values of a field. */
final class Aggregation {
    private final Aggregate aggregate;
    private final Field field;
    private final @Nullable NumberColumn numbers;

    Aggregation(Aggregate aggregate, Field field, Survey survey) {
        this.aggregate = aggregate;
        this.field = field;
        numbers = aggregate == Aggregate.COUNT || aggregate == Aggregate.FIRST ? null : new NumberColumn(field, survey);
    }

    /** Over those rows of a stored table's group that meet a condition. */
    Field over(String condition) {
        String value = "CASE WHEN %s THEN %s END".formatted(condition, numbers == null ? field.sql() : numbers.value());
        return result(
                switch (aggregate) {
                    case SUM, MIN, MAX, COUNT -> "%s(%s)".formatted(aggregate, value);
                    case FIRST -> "arg_min(%s, rowid)".formatted(value);
                });
    }

    /** What {@link #over} gives for a group of one row. */
    Field ofOneRow() {
        return result(
                switch (aggregate) {
                    case SUM, MIN, MAX -> requireNonNull(numbers).value();
                    case COUNT -> "CAST(%s IS NOT NULL AS INTEGER)".formatted(field.sql());
                    case FIRST -> field.sql();
                });
    }

    /** What {@link #over} gives when no row meets the condition. */
    String ofNoRows() {
        return aggregate == Aggregate.COUNT ? "'0'" : Field.NULL;
    }

    private Field result(String value) {
        return switch (aggregate) {
            case SUM, MIN, MAX ->
                new Field(
                        new Column(field.name(), "numeric"),
                        requireNonNull(numbers).text(value));
            case COUNT -> new Field(new Column(field.name(), "bigint"), "CAST(%s AS VARCHAR)".formatted(value));
            case FIRST -> new Field(field.column(), value);
        };
    }

    /** One row for each value of {@code keys}, where its first row was. With no keys, all rows are one group. */
    static Relation group(Relation input, List<Field> keys, List<Field> fields, Workspace workspace) {
        return workspace.store(fields, workspace.stored(input).source(), groups(keys) + " ORDER BY min(rowid)");
    }

    static String groups(List<Field> keys) {
        return keys.isEmpty() ? "HAVING count(*) > 0" : "GROUP BY " + Field.list(keys);
    }
}
