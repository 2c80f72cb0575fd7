package dev.millrace.sql.flow;

import static java.util.stream.Collectors.toSet;

import dev.millrace.model.step.Effect;
import dev.millrace.sql.Node;
import dev.millrace.sql.Nodes;
import dev.millrace.sql.SelectItem;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A select list over its tables: which of their columns it passes on.
 *
 * @param tables by alias
 */
record Projection(List<SelectItem> items, List<Map.Entry<String, Contents>> tables) {
    private static final Set<String> LEAVE_OUT = Set.of("exclude", "except");

    /** The result's columns that are made from a marker. */
    Set<String> markers() {
        Set<String> all = tables.stream()
                .flatMap(table -> table.getValue().markers().stream())
                .collect(toSet());
        Set<String> kept = new HashSet<>();
        for (SelectItem item : items) {
            Set<String> names = Terms.names(isStar(item) ? item.nodes() : item.value());
            boolean readsMarker = !Collections.disjoint(names, all);
            if (!isStar(item)) {
                if (readsMarker && !Terms.hasAggregate(item.nodes())) {
                    kept.add(nameOf(item).orElse(Effect.ANY));
                }
            } else if (!readsMarker) {
                tablesOf(item.nodes()).forEach(table -> kept.addAll(table.markers()));
            } else if (item.nodes().stream().noneMatch(node -> node.isAny(LEAVE_OUT))) {
                kept.addAll(names);
            }
        }
        return kept;
    }

    /** Where a table holds only a part of its rows, the column must be that table's. */
    Optional<String> sourceOf(String column) {
        boolean parts =
                tables.stream().anyMatch(table -> !table.getValue().origins().isEmpty());
        for (SelectItem item : items) {
            boolean star = isStar(item);
            if (star
                    ? Terms.names(item.nodes()).contains(column)
                    : nameOf(item).filter(column::equals).isPresent()) {
                List<Node> plain = plainColumn(item.value());
                return star || plain.isEmpty()
                        ? Optional.empty()
                        : sourceOf(Nodes.foldedName(plain.get(plain.size() - 1)), plain, parts);
            }
        }
        return items.stream()
                .filter(Projection::isStar)
                .flatMap(item -> sourceOf(column, item.nodes(), parts).stream())
                .findFirst();
    }

    /** Its alias, or the column that it is. */
    static Optional<String> nameOf(SelectItem item) {
        return item.name().map(Effect::fold);
    }

    private Optional<String> sourceOf(String column, List<Node> reference, boolean parts) {
        return Contents.agreed(tablesOf(reference)
                .filter(table -> !parts || !table.origins().isEmpty())
                .map(table -> table.source().apply(column)));
    }

    /** The one that a column or a star names before its dot, else all. */
    private Stream<Contents> tablesOf(List<Node> reference) {
        int last = Nodes.endOfName(reference, 0);
        int alias = Nodes.at(reference, last + 1).is(".") ? last : last - 2;
        return tables.stream()
                .filter(table -> alias < 0 || table.getKey().equals(Nodes.foldedName(reference.get(alias))))
                .map(Map.Entry::getValue);
    }

    private static boolean isStar(SelectItem item) {
        int last = Nodes.endOfName(item.nodes(), 0);
        return item.nodes().get(0).is("*")
                || (Nodes.at(item.nodes(), last + 1).is(".")
                        && Nodes.at(item.nodes(), last + 2).is("*"));
    }

    /** The dotted name of the column that a value is, perhaps cast; empty for any other expression. */
    private static List<Node> plainColumn(List<Node> value) {
        List<Node> tokens = List.copyOf(Nodes.tokens(value));
        int start = (int) tokens.stream()
                .takeWhile(token -> token.is("cast") || token.is("("))
                .count();
        return new SelectItem(value)
                .columnNode()
                .map(column -> tokens.subList(start, tokens.indexOf(column) + 1))
                .orElse(List.of());
    }
}
