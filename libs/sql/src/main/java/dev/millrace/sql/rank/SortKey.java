package dev.millrace.sql.rank;

import dev.millrace.sql.Node;
import dev.millrace.sql.Nodes;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** One entry of an ORDER BY: a value, and what follows it, such as {@code DESC NULLS LAST}. */
record SortKey(List<Node> nodes, List<Node> value, List<Node> direction) {
    private static final Set<String> DIRECTIONS = Set.of("asc", "desc", "nulls", "using");
    private static final Set<String> FRAMES = Set.of("rows", "range", "groups");

    /** @param list what follows ORDER BY, which in a window may end with its frame */
    static List<SortKey> of(List<Node> list) {
        return Nodes.split(list, ",").stream()
                .filter(entry -> !entry.isEmpty())
                .map(entry -> {
                    List<Node> nodes = entry.subList(0, indexOf(entry, FRAMES));
                    int end = indexOf(nodes, DIRECTIONS);
                    return new SortKey(nodes, nodes.subList(0, end), nodes.subList(end, nodes.size()));
                })
                .toList();
    }

    /** The first node is the value's, even if a column is named like one of the words. */
    private static int indexOf(List<Node> nodes, Set<String> words) {
        return IntStream.range(1, nodes.size())
                .filter(index -> nodes.get(index).isAny(words))
                .findFirst()
                .orElse(nodes.size());
    }
}
