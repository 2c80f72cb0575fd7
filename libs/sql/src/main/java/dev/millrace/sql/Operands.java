package dev.millrace.sql;

import java.util.List;
import java.util.Set;

/** Finds where the operands of an operator begin and end, in nodes whose {@link Cases} are nested. */
public final class Operands {
    /** These bind more loosely than a comparison. */
    private static final Set<String> AROUND_COMPARISON = Set.of("""
            , : = and or not is between symmetric when then else by as asc desc select distinct from where \
            having qualify on join inner cross limit offset union intersect except""".split("\\s"));

    /** Brackets after these hold a value of their own, and are no function's arguments or list's subscript. */
    private static final Set<String> BEFORE_VALUE = Set.of("""
            select distinct all where having qualify on by and or not when then else between symmetric like ilike glob \
            escape from in for to limit offset using zone""".split(" "));

    /** Each joins the node after it to what stands before it. */
    private static final Set<String> LINKS = Set.of(".", "::", "over", "filter");

    private Operands() {}

    /** The left side of the comparison at the index, which may have a NOT before it, as in NOT IN. */
    public static List<Node> before(List<Node> nodes, int operator) {
        int end = Nodes.at(nodes, operator - 1).is("not") ? operator - 1 : operator;
        int start = end;
        while (start > 0 && !endsOperand(nodes, start - 1)) {
            start--;
        }
        return nodes.subList(start, end);
    }

    /** The right side of a comparison, which starts at the index. */
    public static List<Node> from(List<Node> nodes, int index) {
        int start = Math.min(index, nodes.size());
        int end = start;
        while (end < nodes.size() && !endsOperand(nodes, end)) {
            end++;
        }
        return nodes.subList(start, end);
    }

    /** A column may be named like a keyword, and {@code left} is also a function. */
    private static boolean endsOperand(List<Node> nodes, int at) {
        Node next = Nodes.at(nodes, at + 1);
        return nodes.get(at).isAny(Set.of("order", "group"))
                ? next.is("by")
                : nodes.get(at).isAny(AROUND_COMPARISON)
                        || next.is("outer")
                        || (next.is("join") && nodes.get(at).isAny(Set.of("left", "right", "full")));
    }

    /** Where the value starts that ends at the index, for an operator that binds as tightly as {@code ::}. */
    public static int start(List<Node> nodes, int end) {
        Node node = nodes.get(end);
        Node previous = Nodes.at(nodes, end - 1);
        if (end > 1 && previous.isAny(LINKS)) {
            return start(nodes, end - 2);
        } else if (end > 2 && previous.is("group") && nodes.get(end - 2).is("within")) {
            return start(nodes, end - 3);
        }
        return continues(nodes, end) || (node.isAny(Set.of("precision", "varying")) && isWord(previous))
                ? start(nodes, end - 1)
                : end;
    }

    private static boolean continues(List<Node> nodes, int at) {
        Node previous = Nodes.at(nodes, at - 1);
        if (!(nodes.get(at) instanceof Group group) || group.open().is("case")) {
            return false;
        } else if (previous instanceof Group) {
            return !Nodes.at(nodes, at - 2).is("on");
        }
        return isWord(previous) || (previous instanceof Token token && token.isString());
    }

    private static boolean isWord(Node node) {
        return node.name() != null && !node.isAny(BEFORE_VALUE);
    }
}
