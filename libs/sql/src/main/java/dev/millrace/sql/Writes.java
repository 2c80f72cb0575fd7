package dev.millrace.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the places where a statement that starts like a query changes data. */
final class Writes {
    private Writes() {}

    static Optional<Node> first(List<Node> statement) {
        return Nodes.levels(statement).stream()
                .flatMap(level -> inLevel(level).stream())
                .findFirst();
    }

    /** These words are not reserved, so each needs its companion to count. */
    static boolean startsAt(List<Node> nodes, int index) {
        Node first = Nodes.at(nodes, index);
        Node second = Nodes.at(nodes, index + 1);
        return ((first.is("insert") || first.is("merge")) && second.is("into"))
                || (first.is("delete") && second.is("from"))
                || (first.is("update")
                        && nodes.subList(index, nodes.size()).stream().anyMatch(node -> node.is("set")));
    }

    private static List<Node> inLevel(List<Node> nodes) {
        Clauses.With with = Clauses.with(nodes);
        List<List<Node>> statements = new ArrayList<>();
        with.tables().forEach(table -> statements.add(table.body().nodes()));
        if (!with.tables().isEmpty()) {
            statements.add(with.main());
        }
        List<Node> writes = new ArrayList<>();
        for (int i = 0; i < nodes.size(); i++) {
            if (nodes.get(i).is("table") && Nodes.at(nodes, i + 1) instanceof Group change) {
                statements.add(change.nodes());
            } else if (nodes.get(i).is("into") && !Nodes.at(with.main(), 0).is("unpivot")) {
                writes.add(nodes.get(i));
            }
        }
        statements.stream()
                .filter(statement -> startsAt(statement, 0))
                .forEach(statement -> writes.add(0, statement.get(0)));
        return writes;
    }
}
