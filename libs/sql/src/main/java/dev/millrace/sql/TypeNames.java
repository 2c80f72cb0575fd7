package dev.millrace.sql;

import dev.millrace.model.failure.Failure;
import java.util.List;
import java.util.Set;

/**
 * Respells the casts in which an engine would silently drop digits that PostgreSQL keeps. There is no setting for them:
 * DuckDB's FLOAT has four bytes and its NUMERIC three decimals, and H2's TIME has whole seconds.
 */
record TypeNames(String sql, SqlDialect dialect, Respellings respellings) {
    private static final Set<String> DECIMALS = Set.of("numeric", "decimal", "dec");
    private static final Set<String> CASTS = Set.of("cast", "try_cast");

    /** A column or an alias that is named like a type is left alone. */
    void respell(List<Node> nodes) {
        if (dialect == SqlDialect.DUCKDB || dialect == SqlDialect.H2) {
            level(Cases.nested(nodes), Token.NOTHING);
        }
    }

    /** @param function what stands before the level's brackets */
    private void level(List<Node> level, Node function) {
        for (int at = 0; at < level.size(); at++) {
            Node previous = Nodes.at(level, at - 1);
            boolean isTarget = previous.is("::") || (previous.is("as") && function.isAny(CASTS));
            if (level.get(at) instanceof Group group) {
                level(group.nodes(), previous);
                wholeCast(previous, group, isRounded(function, level, at - 1, at));
            } else if (isTarget && hasArguments(level, at)) {
                refuseNested(((Group) level.get(at + 1)).nodes());
            } else if (isTarget || (Nodes.at(level, at + 1) instanceof Token value && value.isString())) {
                typeName(level, at, isTarget, function);
            }
        }
    }

    private void typeName(List<Node> level, int at, boolean isTarget, Node function) {
        Token type = (Token) level.get(at);
        String name = Nodes.foldedName(type);
        Node next = Nodes.at(level, at + 1);
        if (dialect == SqlDialect.H2) {
            if (isTarget && name.equals("time")) {
                respellings.putAfter(type, "(6)");
            }
        } else if (name.equals("float")) {
            respellings.replace(type, "DOUBLE");
        } else if (DECIMALS.contains(name)) {
            if (next.is("array") || (next instanceof Group list && list.open().is("["))) {
                throw needsPrecision(type);
            } else if (!isTarget) {
                respellings.replace(type, ExactDecimal.START);
                respellings.putAfter((Token) next, ExactDecimal.end(false, false));
            } else if (level.get(at - 1) instanceof Token colons && colons.is("::") && at > 1) {
                int start = Operands.start(level, at - 2);
                Node first = level.get(start);
                respellings.putBefore(first instanceof Group group ? group.open() : (Token) first, ExactDecimal.START);
                respellings.replace(colons, "");
                respellings.replace(type, ExactDecimal.end(false, isRounded(function, level, start, at)));
            }
        }
    }

    private void wholeCast(Node function, Group arguments, boolean rounded) {
        List<Node> nodes = arguments.nodes();
        if (dialect == SqlDialect.DUCKDB
                && function instanceof Token cast
                && CASTS.contains(Nodes.foldedName(cast))
                && Nodes.at(nodes, nodes.size() - 2) instanceof Token as
                && as.is("as")
                && nodes.get(nodes.size() - 1) instanceof Token type
                && DECIMALS.contains(Nodes.foldedName(type))) {
            respellings.replace(cast, ExactDecimal.START);
            respellings.replace(as, "");
            respellings.replace(type, "");
            respellings.putAfter(arguments.close(), ExactDecimal.end(cast.is("try_cast"), rounded));
        }
    }

    /** Whether the nodes from the start to the end are the whole first argument of {@code round}. */
    private static boolean isRounded(Node function, List<Node> level, int start, int end) {
        return function.is("round")
                && start == 0
                && (end == level.size() - 1 || level.get(end + 1).is(","));
    }

    /** As in STRUCT(price NUMERIC) or MAP(TEXT, NUMERIC). */
    private void refuseNested(List<Node> arguments) {
        for (List<Node> level : Nodes.levels(arguments)) {
            for (int at = 0; at < level.size(); at++) {
                boolean isType = Nodes.at(level, at + 1).name() == null && !hasArguments(level, at);
                if (dialect == SqlDialect.DUCKDB && level.get(at).isAny(DECIMALS) && isType) {
                    throw needsPrecision(level.get(at));
                }
            }
        }
    }

    private Failure needsPrecision(Node type) {
        return SqlError.syntax(
                sql,
                type.start(),
                "duckdb would round the numbers in this list or struct; give the type a precision, as in DECIMAL(18,6)");
    }

    private static boolean hasArguments(List<Node> level, int at) {
        return Nodes.at(level, at + 1) instanceof Group group && group.open().is("(");
    }
}
