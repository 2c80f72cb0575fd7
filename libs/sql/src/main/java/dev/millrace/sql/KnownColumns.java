package dev.millrace.sql;

import dev.millrace.model.dataset.Column;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The columns of all the tables that some SQL reads, with the types that the engine gives them. */
public record KnownColumns(List<Column> columns) {
    static final KnownColumns NONE = new KnownColumns(List.of());

    public List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    /** The names that are text in every table that has them. */
    public Set<String> texts() {
        return always(Column::hasTextType);
    }

    Set<String> booleans() {
        return always(column -> column.type().equals("boolean"));
    }

    private Set<String> always(Predicate<Column> test) {
        Map<String, Boolean> passes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        columns.forEach(column -> passes.merge(column.name(), test.test(column), Boolean::logicalAnd));
        passes.values().removeIf(passed -> !passed);
        return passes.keySet();
    }
}
