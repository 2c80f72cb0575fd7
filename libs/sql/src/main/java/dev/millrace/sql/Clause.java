package dev.millrace.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** A clause of a SELECT: its first word, and what follows that word or its BY. */
public record Clause(Node keyword, List<Node> body) {
    private static final Set<String> SET_OPERATORS = Set.of("union", "intersect", "except");
    private static final Set<String> TAIL = Set.of("order", "limit", "offset", "fetch");

    /** Whatever a query starts with is the keyword of its first clause, also a query in brackets. */
    public static List<Clause> of(List<Node> query) {
        List<Clause> clauses = new ArrayList<>();
        int start = 0;
        for (int at = 1; at <= query.size(); at++) {
            if (at == query.size() || startsAt(query, at)) {
                boolean by =
                        Nodes.at(query, start + 1).is("by") && !query.get(start).isAny(SET_OPERATORS);
                clauses.add(new Clause(query.get(start), query.subList(start + (by ? 2 : 1), at)));
                start = at;
            }
        }
        return clauses;
    }

    /** Where ORDER BY starts; the size of the list if it has none. */
    public static int indexOfOrder(List<Node> nodes) {
        return IntStream.range(0, nodes.size())
                .filter(at ->
                        nodes.get(at).is("order") && Nodes.at(nodes, at + 1).is("by"))
                .findFirst()
                .orElse(nodes.size());
    }

    public boolean is(String word) {
        return keyword.is(word);
    }

    public boolean isSetOperator() {
        return keyword.isAny(SET_OPERATORS);
    }

    /** Whether it serves all the sides of a UNION. */
    public boolean isTail() {
        return keyword.isAny(TAIL);
    }

    private static boolean startsAt(List<Node> query, int at) {
        Node node = query.get(at);
        Node previous = query.get(at - 1);
        boolean afterSetOperator = (previous.isAny(SET_OPERATORS) && Clauses.isBoundary(query, at - 1))
                || (previous.isAny(Set.of("all", "distinct"))
                        && Nodes.at(query, at - 2).isAny(SET_OPERATORS))
                || (previous.is("name") && Nodes.at(query, at - 2).is("by") && node instanceof Group);
        boolean startsSide = node instanceof Group || node.is("table") || node.is("values");
        return Clauses.isBoundary(query, at)
                || Clauses.isFrom(query, at)
                || (node.is("qualify") && !previous.isAny(Set.of("select", ",", "by")))
                || (afterSetOperator && startsSide);
    }
}
