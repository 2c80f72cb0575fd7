package dev.millrace.sql;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Nests tokens by their brackets, so that no part of a text can close a bracket that it did not open. */
final class Brackets {
    private static final int MAX_DEPTH = 200;
    private static final Map<String, String> CLOSERS = Map.of("(", ")", "[", "]", "{", "}");
    private static final Set<String> CLOSING = Set.copyOf(CLOSERS.values());

    private final String sql;
    private final Iterator<Token> tokens;

    private Brackets(String sql, SqlDialect dialect) {
        this.sql = sql;
        this.tokens = SqlLimits.tokens(sql, dialect).iterator();
    }

    static List<Node> nest(String sql, SqlDialect dialect) {
        Brackets brackets = new Brackets(sql, dialect);
        List<Node> nodes = new ArrayList<>();
        while (brackets.tokens.hasNext()) {
            nodes.add(brackets.node(brackets.tokens.next(), 0));
        }
        return List.copyOf(nodes);
    }

    private Node node(Token first, int depth) {
        if (first.isAny(CLOSING)) {
            throw SqlError.syntax(
                    sql,
                    first.start(),
                    "this %s closes nothing; remove it or add its opening bracket".formatted(first.text()));
        }
        String closer = CLOSERS.get(first.text());
        if (closer == null) {
            return first;
        }
        if (depth == MAX_DEPTH) {
            throw SqlError.syntax(
                    sql,
                    first.start(),
                    "brackets nest more than %s deep; split the query into steps".formatted(MAX_DEPTH));
        }
        List<Node> nodes = new ArrayList<>();
        while (tokens.hasNext()) {
            Token next = tokens.next();
            if (next.is(closer)) {
                return new Group(first, nodes, next);
            }
            nodes.add(node(next, depth + 1));
        }
        throw SqlError.syntax(
                sql, first.start(), "this %s is never closed; add its %s".formatted(first.text(), closer));
    }
}
