package dev.millrace.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * An entry of FROM, and how it is joined to those before it.
 *
 * @param kind the words before its JOIN, such as LEFT OUTER
 * @param table with its alias
 * @param condition from its ON or USING on; empty if it has neither
 */
public record JoinedTable(List<Node> kind, List<Node> table, List<Node> condition) {
    private static final Set<String> BEFORE_JOIN =
            Set.of("natural", "inner", "left", "right", "full", "outer", "cross", "asof", "semi", "anti", "positional");

    /** @param nodes what stands between two commas of a FROM */
    public static List<JoinedTable> of(List<Node> nodes) {
        List<JoinedTable> tables = new ArrayList<>();
        List<Node> kind = List.of();
        for (List<Node> part : Nodes.split(nodes, "join")) {
            int end = part.size();
            while (end > 1 && part.get(end - 1).isAny(BEFORE_JOIN)) {
                end--;
            }
            int condition = (int) part.stream()
                    .limit(end)
                    .takeWhile(node -> !node.is("on") && !node.is("using"))
                    .count();
            tables.add(new JoinedTable(kind, part.subList(0, condition), part.subList(condition, end)));
            kind = part.subList(end, part.size());
        }
        return tables;
    }

    /** Whether the word is one of its kind's. */
    public boolean is(String word) {
        return kind.stream().anyMatch(node -> node.is(word));
    }
}
