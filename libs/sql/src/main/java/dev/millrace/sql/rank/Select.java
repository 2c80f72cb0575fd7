package dev.millrace.sql.rank;

import dev.millrace.sql.Clause;
import dev.millrace.sql.Group;
import dev.millrace.sql.JoinedTable;
import dev.millrace.sql.Node;
import dev.millrace.sql.Nodes;
import java.util.List;
import java.util.Set;

/**
 * One side of a UNION, or the whole of a query that has none.
 *
 * @param distinctOn the entries of DISTINCT ON
 * @param sortsByResult whether its ORDER BY can only name columns of the result, as after DISTINCT
 */
record Select(Rows result, Scope scope, List<List<Node>> distinctOn, boolean sortsByResult) {
    static Select of(Rows result, Scope outer) {
        Scope scope = new Scope(outer);
        scope.addColumns(result);
        return new Select(result, scope, List.of(), true);
    }

    /** @param limited whether only the first rows of its result are kept */
    static Select read(List<Clause> clauses, QueryWalk walk, Scope outer, boolean limited) {
        Clause first = clauses.get(0);
        if (first.keyword() instanceof Group group) {
            return of(walk.query(group.nodes(), outer, limited), outer);
        }
        Scope scope = new Scope(outer);
        Comparisons comparisons = new Comparisons(walk, scope);
        if (first.is("pivot") || first.is("unpivot")) {
            new FromClause(walk, scope).read(JoinedTable.of(first.body()).get(0).table());
            comparisons.check(first.body());
            return of(Rows.UNKNOWN, outer);
        }
        Rows star = clauses.stream()
                .filter(clause -> clause.is("from") || clause.is("table"))
                .findFirst()
                .map(from -> new FromClause(walk, scope).read(from.body()))
                .orElse(Rows.UNKNOWN);
        Select select = clauses.stream()
                .filter(clause -> clause.is("select"))
                .findFirst()
                .map(clause -> listed(clause.body(), new SelectList(walk, scope, star)))
                .orElseGet(() -> new Select(star, scope, List.of(), first.is("table")));
        clauses.stream()
                .filter(clause -> !clause.keyword().isAny(Set.of("select", "from", "table")))
                .forEach(clause -> comparisons.check(clause.body()));
        select.distinctOn().forEach(comparisons::check);
        return select;
    }

    private static Select listed(List<Node> nodes, SelectList list) {
        boolean distinct = Nodes.at(nodes, 0).is("distinct");
        if (distinct && Nodes.at(nodes, 1).is("on") && Nodes.at(nodes, 2) instanceof Group on) {
            return new Select(
                    list.read(nodes.subList(3, nodes.size())), list.scope(), Nodes.split(on.nodes(), ","), false);
        }
        int start = distinct || Nodes.at(nodes, 0).is("all") ? 1 : 0;
        return new Select(list.read(nodes.subList(start, nodes.size())), list.scope(), List.of(), distinct);
    }
}
