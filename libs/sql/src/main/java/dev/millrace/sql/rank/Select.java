package dev.millrace.sql.rank;

import dev.millrace.model.dataset.Column;
import dev.millrace.sql.Clause;
import dev.millrace.sql.Group;
import dev.millrace.sql.JoinedTable;
import dev.millrace.sql.Node;
import dev.millrace.sql.Nodes;
import dev.millrace.sql.SqlDialect;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
            Rows input = new FromClause(walk, scope)
                    .read(JoinedTable.of(first.body()).get(0).table());
            comparisons.check(first.body());
            return of(new Pivots(input).statement(first), outer);
        } else if (first.is("values")) {
            comparisons.check(first.body());
            return of(values(first.body(), walk, scope), outer);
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
        Stream.concat(
                        select.distinctOn().stream(),
                        clauses.stream()
                                .filter(clause -> clause.is("group"))
                                .flatMap(clause -> Nodes.split(clause.body(), ",").stream()))
                .forEach(key -> comparisons.refuse(key, Disguise::isStoredInManySpellings));
        return select;
    }

    private static Rows values(List<Node> nodes, QueryWalk walk, Scope scope) {
        Values values = new Values(walk, scope);
        return Nodes.split(nodes, ",").stream()
                .map(row -> Nodes.at(row, 0) instanceof Group cells ? Nodes.split(cells.nodes(), ",") : List.of(row))
                .map(cells -> new Rows(
                        IntStream.range(0, cells.size())
                                .mapToObj(at -> Field.of(
                                        Column.text(nameOfValue(at, walk.dialect())), values.disguise(cells.get(at))))
                                .toList(),
                        true))
                .reduce((upper, lower) -> upper.above(lower, false))
                .orElseThrow();
    }

    private static String nameOfValue(int index, SqlDialect dialect) {
        return switch (dialect) {
            case DUCKDB -> "col" + index;
            case H2 -> "c" + (index + 1);
            case POSTGRES, MYSQL -> "column" + (index + 1);
        };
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
