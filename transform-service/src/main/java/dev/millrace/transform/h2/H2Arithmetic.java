package dev.millrace.transform.h2;

import dev.millrace.sql.Cases;
import dev.millrace.sql.Group;
import dev.millrace.sql.Node;
import dev.millrace.sql.Nodes;
import dev.millrace.sql.Operands;
import dev.millrace.sql.SqlDialect;
import dev.millrace.sql.Token;
import java.util.List;
import java.util.Set;

/**
 * H2 takes the decimals of a quotient and of a remainder from the divisor's type, so that {@code 1 / 3.0} is 0.333 and
 * {@code 9.99 % 1} is 1. Each divisor is therefore given a wider type. Its value stays, and so does an integer's division.
 */
record H2Arithmetic(String sql) {
    /** Adds an integer's ten digits, and so twenty decimals to the quotient. A constant would be folded to its own digits. */
    private static final String DIVISOR = " COALESCE(%s, (SELECT 1 WHERE FALSE)) ";

    /** Takes the divisor and the dividend, and has a type that holds both. */
    private static final String MODULUS = " (%s + 0 * (%s)) ";

    private static final Set<String> PRODUCT = Set.of("*", "/", "%");
    private static final Set<String> SIGNS = Set.of("+", "-");

    static String exact(String sql) {
        return new H2Arithmetic(sql).write(Cases.nested(Nodes.of(sql, SqlDialect.H2)));
    }

    private String write(List<Node> nodes) {
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < nodes.size(); at++) {
            Node node = nodes.get(at);
            text.append(sql, at == 0 ? node.start() : nodes.get(at - 1).end(), node.start());
            text.append(node instanceof Group group ? write(group, Nodes.at(nodes, at - 1)) : ((Token) node).text());
            if (node.isAny(Set.of("/", "%")) && at > 0 && isWidened(nodes, at)) {
                int end = endOfFactor(nodes, at + 1);
                String divisor = write(nodes.subList(at + 1, end + 1));
                text.append(
                        node.is("/")
                                ? DIVISOR.formatted(divisor)
                                : MODULUS.formatted(divisor, write(nodes.subList(startOfProduct(nodes, at - 1), at))));
                at = end;
            }
        }
        return text.toString();
    }

    private String write(Group group, Node function) {
        List<List<Node>> arguments = Nodes.split(group.nodes(), ",");
        if (function.is("mod") && arguments.size() == 2) {
            String dividend = write(arguments.get(0));
            return "(%s,%s)".formatted(dividend, MODULUS.formatted("(" + write(arguments.get(1)) + ")", dividend));
        }
        return group.open().text() + " " + write(group.nodes()) + " "
                + group.close().text();
    }

    /** A quotient by a string has all the decimals that H2 can hold, and one of intervals has enough. */
    private static boolean isWidened(List<Node> nodes, int operator) {
        Node divisor = Nodes.at(nodes, operator + 1);
        boolean isString = divisor instanceof Token token
                && token.isString()
                && !Nodes.at(nodes, operator + 2).is("::");
        return operator + 1 < nodes.size()
                && !divisor.is("interval")
                && !(isString && nodes.get(operator).is("/"));
    }

    private static int endOfFactor(List<Node> nodes, int from) {
        int start = from;
        while (start + 1 < nodes.size() && nodes.get(start).isAny(SIGNS)) {
            start++;
        }
        int end = nodes.size() - 1;
        while (end > start && Operands.start(nodes, end) != start) {
            end--;
        }
        return end;
    }

    private static int startOfProduct(List<Node> nodes, int end) {
        int start = Operands.start(nodes, end);
        int before = start - 1;
        while (Nodes.at(nodes, before).isAny(SIGNS)) {
            before--;
        }
        return before > 0 && nodes.get(before).isAny(PRODUCT) ? startOfProduct(nodes, before - 1) : start;
    }
}
