package dev.millrace.sql;

import dev.millrace.model.failure.Failure;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Spells a result's headers alike on every engine: as the query does, or for {@code *} as the input does. */
public final class Headers {
    private static final Set<String> BEFORE_TABLE = Set.of("", "as", "from", "join", "lateral", ",");

    private Headers() {}

    /** Fails if two headers are the same, letter case aside. */
    public static void requireDistinct(List<String> headers) {
        firstRepeated(headers).ifPresent(header -> {
            throw new Failure(
                    SqlError.DUPLICATE_COLUMN,
                    "The result has more than one column named '%s'; list the columns and give each its own name with AS"
                            .formatted(header));
        });
    }

    static Optional<String> firstRepeated(List<String> names) {
        Set<String> seen = new HashSet<>();
        return names.stream()
                .filter(name -> !seen.add(PhysicalNames.fold(name)))
                .findFirst();
    }

    static List<String> spell(String sql, List<Node> query, List<String> labels, Collection<String> inputColumns) {
        Map<String, String> spellings = spellings(query, inputColumns);
        List<String> headers = new ArrayList<>();
        for (String label : labels) {
            // H2 and DuckDB label an expression with its bound text, which may hold an encrypted value.
            String unspelled = label.contains("'") ? "column" + (headers.size() + 1) : label;
            headers.add(spellings.getOrDefault(PhysicalNames.fold(label), unspelled));
        }

        List<SelectItem> items = SelectItem.of(query);
        boolean expands = items.stream().anyMatch(SelectItem::expands);
        if (items.size() > labels.size() || (!expands && items.size() != labels.size())) {
            return headers;
        }
        // An entry's position is known up to the first star, and counting from the end back to the last one.
        for (int i = 0; i < items.size() && !items.get(i).expands(); i++) {
            headers.set(i, items.get(i).header(labels.get(i), sql));
        }
        for (int i = items.size() - 1; expands && !items.get(i).expands(); i--) {
            int position = labels.size() - items.size() + i;
            headers.set(position, items.get(i).header(labels.get(position), sql));
        }
        return headers;
    }

    /** By physical name: what the query or a table in it selects, else an input, else any other part of the query. */
    private static Map<String, String> spellings(List<Node> query, Collection<String> inputColumns) {
        List<String> names = new ArrayList<>();
        addSelected(query, names);
        names.addAll(inputColumns);
        Nodes.tokens(query).stream().map(Token::name).filter(Objects::nonNull).forEach(names::add);
        Map<String, String> spellings = new HashMap<>();
        names.forEach(name -> spellings.putIfAbsent(PhysicalNames.of(name), name));
        return spellings;
    }

    /** Subqueries of other clauses give the result no column, so their spellings don't count. */
    private static void addSelected(List<Node> query, List<String> names) {
        SelectItem.of(query).forEach(item -> item.name().ifPresent(names::add));
        for (int i = 0; i < query.size(); i++) {
            Node previous = Nodes.at(query, i - 1);
            if (query.get(i) instanceof Group table
                    && (previous.isAny(BEFORE_TABLE)
                            || Nodes.foldedName(previous).equals("materialized"))) {
                addSelected(table.nodes(), names);
            }
        }
    }
}
