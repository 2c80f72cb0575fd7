package dev.millrace.sql;

import java.util.ArrayList;
import java.util.List;

/** Ways to look through a list of nodes. */
public final class Nodes {
    private Nodes() {}

    /** The node at the index, or outside the list one that matches nothing. */
    public static Node at(List<? extends Node> nodes, int index) {
        return index >= 0 && index < nodes.size() ? nodes.get(index) : Token.NOTHING;
    }

    /** The parts between separators. Separators inside brackets don't count. */
    public static List<List<Node>> split(List<Node> nodes, String separator) {
        List<List<Node>> parts = new ArrayList<>();
        int from = 0;
        for (int i = 0; i <= nodes.size(); i++) {
            if (i == nodes.size() || nodes.get(i).is(separator)) {
                parts.add(nodes.subList(from, i));
                from = i + 1;
            }
        }
        return parts;
    }

    /** The tokens of any statement. */
    public static List<Token> tokens(String sql, SqlDialect dialect) {
        return Lexer.tokens(sql, dialect);
    }

    /** The nodes of any statement. */
    public static List<Node> of(String sql, SqlDialect dialect) {
        return Brackets.nest(sql, dialect);
    }

    /** Every token at any depth, brackets included, in source order. */
    public static List<Token> tokens(List<Node> nodes) {
        List<Token> tokens = new ArrayList<>();
        for (Node node : nodes) {
            if (node instanceof Group group) {
                tokens.add(group.open());
                tokens.addAll(tokens(group.nodes()));
                tokens.add(group.close());
            } else {
                tokens.add((Token) node);
            }
        }
        return tokens;
    }

    /** The list itself and the content of every group in it, at any depth. */
    public static List<List<Node>> levels(List<Node> nodes) {
        List<List<Node>> levels = new ArrayList<>();
        levels.add(nodes);
        for (Node node : nodes) {
            if (node instanceof Group group) {
                levels.addAll(levels(group.nodes()));
            }
        }
        return levels;
    }

    /** The node's identifier in lower case, or the empty string if it is none. */
    public static String foldedName(Node node) {
        String name = node.name();
        return name == null ? "" : PhysicalNames.fold(name);
    }

    /** The index of the last part of the dotted name that starts at the index. */
    public static int endOfName(List<Node> nodes, int start) {
        int end = start;
        while (at(nodes, end + 1).is(".") && at(nodes, end + 2).name() != null) {
            end += 2;
        }
        return end;
    }
}
