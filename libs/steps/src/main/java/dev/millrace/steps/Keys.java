package dev.millrace.steps;

import java.util.List;
import java.util.Optional;

/** Finds the rows that keep some columns from being a key. A finding names rows, and none of their values. */
final class Keys {
    private Keys() {}

    static Optional<String> nulls(Relation input, List<Field> fields, Workspace workspace) {
        Survey survey = new Survey(input, workspace);
        var counts = fields.stream()
                .map(field -> survey.count(field.sql() + " IS NULL"))
                .toList();
        for (int index = 0; index < fields.size(); index++) {
            Field field = fields.get(index);
            long count = counts.get(index).get();
            if (count > 0) {
                return Optional.of("column '%s' is null in row %s%s"
                        .formatted(
                                field.name(),
                                survey.firstRow(field.sql() + " IS NULL"),
                                count > 1 ? " and %s more".formatted(count - 1) : ""));
            }
        }
        return Optional.empty();
    }

    /** Looks only at the rows that meet {@code condition}. */
    static Optional<String> repeats(Relation input, List<Field> key, String condition, Workspace workspace) {
        if (input.isKnownUnique(key)) {
            return Optional.empty();
        }
        String select = """
                SELECT min(n), max(n), count(*) OVER () FROM %s WHERE %s
                GROUP BY %s HAVING count(*) > 1 ORDER BY 1 LIMIT 1""".formatted(input.numbered(), condition, Field.list(key));
        return workspace.rows(select).stream()
                .findFirst()
                .map(found -> "rows %s and %s have the same %s%s"
                        .formatted(
                                found.get(0),
                                found.get(1),
                                Field.names(key),
                                "1".equals(found.get(2)) ? "" : " (%s values repeat in all)".formatted(found.get(2))));
    }
}
