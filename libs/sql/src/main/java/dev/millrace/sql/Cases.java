package dev.millrace.sql;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Treats CASE and END as brackets, so that what lies between them is one operand. */
public final class Cases {
    private Cases() {}

    public static List<Node> nested(List<Node> nodes) {
        List<Node> nested = new ArrayList<>();
        Deque<Integer> open = new ArrayDeque<>();
        for (Node node : nodes) {
            if (node instanceof Group group) {
                nested.add(new Group(group.open(), nested(group.nodes()), group.close()));
            } else if (node.is("end") && !open.isEmpty()) {
                List<Node> content = nested.subList(open.pop(), nested.size());
                Group whole = new Group((Token) content.get(0), content.subList(1, content.size()), (Token) node);
                content.clear();
                nested.add(whole);
            } else {
                if (node.is("case")) {
                    open.push(nested.size());
                }
                nested.add(node);
            }
        }
        return nested;
    }

    /** What follows each THEN and the ELSE. */
    public static List<List<Node>> results(Group whole) {
        List<List<Node>> results = new ArrayList<>();
        for (List<Node> branch : Nodes.split(whole.nodes(), "when")) {
            List<List<Node>> parts = Nodes.split(branch, "then");
            if (parts.size() > 1) {
                results.addAll(Nodes.split(parts.get(1), "else"));
            }
        }
        return results;
    }
}
