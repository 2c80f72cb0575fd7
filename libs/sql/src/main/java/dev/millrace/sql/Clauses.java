package dev.millrace.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Where the parts of a query begin and end, within one level of brackets. */
public final class Clauses {
    private static final Set<String> SET_OPERATORS = Set.of("union", "intersect", "except");
    private static final Set<String> OPENERS =
            Set.of("where", "having", "window", "limit", "offset", "fetch", "select");
    private static final Set<String> FOLLOWED_BY_BY = Set.of("group", "order");
    private static final Set<String> LOCKS = Set.of("update", "share", "no", "key");
    private static final Set<String> QUERY_STARTS = Set.of("select", "with", "values", "table");
    private static final Set<String> DUCKDB_QUERY_STARTS = Set.of("from", "pivot", "unpivot");

    private Clauses() {}

    /**
     * A named query of a WITH clause.
     *
     * @param afterName the group that names its columns, if it has one
     */
    public record CommonTable(String name, Node afterName, Group body) {}

    /** A query cut after its WITH clause, which may be absent. */
    public record With(boolean recursive, List<CommonTable> tables, List<Node> main) {}

    public static With with(List<Node> query) {
        if (!Nodes.at(query, 0).is("with")) {
            return new With(false, List.of(), query);
        }
        boolean recursive = Nodes.at(query, 1).is("recursive");
        List<CommonTable> tables = new ArrayList<>();
        int nameAt = recursive ? 2 : 1;
        boolean afterAs = false;
        for (int i = nameAt; i < query.size(); i++) {
            Node node = query.get(i);
            boolean expectsMain = nameAt < 0;
            if (expectsMain && startsMain(query, i)) {
                return new With(recursive, tables, query.subList(i, query.size()));
            } else if (expectsMain && node.is(",") && startsCommonTable(query, i + 1)) {
                nameAt = i + 1;
            } else if (!expectsMain && afterAs && node instanceof Group body) {
                tables.add(new CommonTable(Nodes.foldedName(query.get(nameAt)), query.get(nameAt + 1), body));
                nameAt = -1;
                afterAs = false;
            } else if (!expectsMain && node.is("as")) {
                afterAs = true;
            }
        }
        return new With(recursive, tables, List.of());
    }

    /** SEARCH and CYCLE have column lists too, so a comma alone does not tell. */
    private static boolean startsCommonTable(List<Node> query, int index) {
        Node next = Nodes.at(query, index + 1);
        return next.is("as")
                || next instanceof Group
                || (next.is("using") && Nodes.at(query, index + 2).is("key"));
    }

    private static boolean startsMain(List<Node> query, int index) {
        Node node = query.get(index);
        return node instanceof Group || startsQuery(node, SqlDialect.DUCKDB) || Writes.startsAt(query, index);
    }

    public static boolean startsQuery(Node node, SqlDialect dialect) {
        return node.isAny(QUERY_STARTS) || (dialect == SqlDialect.DUCKDB && node.isAny(DUCKDB_QUERY_STARTS));
    }

    /** Whether this is the FROM of a query rather than that of IS DISTINCT FROM. */
    public static boolean isFrom(List<Node> nodes, int index) {
        Node third = Nodes.at(nodes, index - 2);
        return Nodes.at(nodes, index).is("from")
                && !(Nodes.at(nodes, index - 1).is("distinct") && (third.is("is") || third.is("not")));
    }

    /** Whether a clause other than FROM starts here, or a set operator stands here. */
    public static boolean isBoundary(List<Node> nodes, int index) {
        Node node = Nodes.at(nodes, index);
        Node next = Nodes.at(nodes, index + 1);
        return node.isAny(OPENERS)
                || (node.isAny(SET_OPERATORS) && !Nodes.at(nodes, index - 1).is("*"))
                || (node.isAny(FOLLOWED_BY_BY) && next.is("by"))
                || (node.is("for") && next.isAny(LOCKS));
    }

    /** The query without its WITH clause, and without brackets around the whole of it. */
    public static List<Node> main(List<Node> query) {
        List<Node> main = with(query).main();
        return main.size() == 1 && main.get(0) instanceof Group group ? main(group.nodes()) : main;
    }
}
