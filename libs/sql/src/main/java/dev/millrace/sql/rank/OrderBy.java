package dev.millrace.sql.rank;

import dev.millrace.sql.Clause;
import dev.millrace.sql.Node;
import dev.millrace.sql.PhysicalNames;
import dev.millrace.sql.Token;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The ORDER BY of a query. One that picks rows by a disguised value is refused, and one that only sorts by such a number
 * is made to sort by its value.
 *
 * @param picks whether only some of the sorted rows are kept
 */
record OrderBy(QueryWalk walk, Select select, boolean picks) {
    /** One value that the rows are sorted by. DuckDB's {@code ALL} is one key with a value for each column. */
    private record Sorted(Field field, boolean byValue) {}

    /** @param start the first node of the query, after any WITH clause */
    void check(Node start, Clause order) {
        Map<SortKey, List<Sorted>> keys = new LinkedHashMap<>();
        for (SortKey key : SortKey.of(order.body())) {
            new Comparisons(walk, select.scope()).check(key.value());
            List<Field> fields = key.value().size() == 1 && key.value().get(0).is("all")
                    ? select.result().fields()
                    : List.of(field(key.value()));
            keys.put(key, fields.stream().map(field -> judge(key, field)).toList());
        }
        if (keys.values().stream().flatMap(List::stream).noneMatch(Sorted::byValue)) {
            return;
        }
        if (select.sortsByResult()) {
            walk.edits().insertBefore(start, "SELECT * FROM (");
            walk.edits().insertBefore(order.keyword(), ") AS sorted");
        }
        keys.forEach(this::rewrite);
    }

    /** With DISTINCT ON, the keys that it names only sort the groups, and the others pick a row of each. */
    private Sorted judge(SortKey key, Field field) {
        boolean picksInGroup = !select.distinctOn().isEmpty() && grouping(field).isEmpty();
        return new Sorted(field, walk.needsSortingByValue(key, field, picks || picksInGroup));
    }

    private void rewrite(SortKey key, List<Sorted> values) {
        if (select.sortsByResult() || values.stream().anyMatch(Sorted::byValue)) {
            walk.edits()
                    .replace(
                            key.nodes(),
                            values.stream().map(value -> sql(key, value)).collect(Collectors.joining(", ")));
        }
    }

    private String sql(SortKey key, Sorted value) {
        Field field = value.field();
        String direction = " " + walk.edits().textOf(key.direction());
        List<Field> result = select.result().fields();
        int position = result.indexOf(field);
        String plain = position >= 0 && select.result().complete() ? Integer.toString(position + 1) : field.sql();
        if (select.sortsByResult()) {
            return value.byValue() && !field.name().isEmpty() ? walk.byValue(field.label(), key) : plain + direction;
        } else if (!value.byValue()) {
            return plain + direction;
        }
        Optional<List<Node>> grouping = grouping(field);
        grouping.ifPresent(entry ->
                walk.edits().insertBefore(entry.get(0), ByValue.keys(field.sql(), "", walk.dialect()) + ","));
        return walk.byValue(field.sql(), key) + (grouping.isPresent() ? ", " + plain + direction : "");
    }

    private Optional<List<Node>> grouping(Field field) {
        return select.distinctOn().stream()
                .filter(entry -> field(entry).identity().equals(field.identity()))
                .findFirst();
    }

    /** A position or a lone name means a column of the result, if there is one. */
    private Field field(List<Node> nodes) {
        Rows result = select.result();
        Field value = new Values(walk, select.scope()).field(nodes);
        Optional<Field> named = Optional.empty();
        if (nodes.size() == 1 && nodes.get(0) instanceof Token token) {
            named = token.text().matches("\\d{1,9}")
                    ? result.at(Integer.parseInt(token.text()) - 1)
                    : Optional.ofNullable(token.name()).flatMap(name -> result.find(PhysicalNames.fold(name)));
        }
        return named.or(() -> result.fields().stream()
                        .filter(field -> field.identity().equals(value.identity()))
                        .findFirst())
                .orElse(value);
    }
}
