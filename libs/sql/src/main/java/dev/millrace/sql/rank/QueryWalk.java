package dev.millrace.sql.rank;

import dev.millrace.sql.Clause;
import dev.millrace.sql.Clauses;
import dev.millrace.sql.Group;
import dev.millrace.sql.Node;
import dev.millrace.sql.Nodes;
import dev.millrace.sql.SqlDialect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Follows disguised values through a query and all the queries in it. */
final class QueryWalk {
    private final SqlDialect dialect;
    private final Edits edits;
    private final Map<Node, Rows> tables;
    private final Map<Integer, Rows> subqueries = new HashMap<>();

    /** @param tables by the last part of each name that reads one */
    QueryWalk(String sql, SqlDialect dialect, Map<Node, Rows> tables) {
        this.dialect = dialect;
        this.edits = new Edits(sql);
        this.tables = tables;
    }

    SqlDialect dialect() {
        return dialect;
    }

    Edits edits() {
        return edits;
    }

    Rows table(Node name, Scope scope) {
        return Optional.ofNullable(tables.get(name))
                .or(() -> scope.commonTable(Nodes.foldedName(name)))
                .orElse(Rows.UNKNOWN);
    }

    boolean isQuery(Group group) {
        List<Node> nodes = group.nodes();
        return Nodes.at(nodes, 0) instanceof Group side
                ? isQuery(side) && (nodes.size() == 1 || Clauses.isBoundary(nodes, 1))
                : Clauses.startsQuery(Nodes.at(nodes, 0), dialect);
    }

    /** Reads it once, however often its value is asked for. */
    Rows subquery(Group group, Scope outer) {
        Rows rows = subqueries.get(group.start());
        if (rows == null) {
            rows = query(group.nodes(), outer, false);
            subqueries.put(group.start(), rows);
        }
        return rows;
    }

    /** @param limited whether only the first rows of its result are kept */
    Rows query(List<Node> nodes, Scope outer, boolean limited) {
        Clauses.With with = Clauses.with(nodes);
        Scope scope = new Scope(outer);
        with.tables().forEach(table -> define(table, with.recursive(), scope));
        List<Clause> clauses = Clause.of(with.main());
        if (clauses.isEmpty()) {
            return Rows.UNKNOWN;
        }
        Optional<Clause> order =
                clauses.stream().filter(clause -> clause.is("order")).findFirst();
        boolean picks = limited || clauses.stream().anyMatch(clause -> clause.isTail() && !clause.is("order"));
        Select select = sides(clauses, scope, picks && order.isEmpty());
        order.ifPresent(
                clause -> new OrderBy(this, select, picks).check(with.main().get(0), clause));
        return select.result();
    }

    /** Fails if the key picks rows by a disguised value, or if that is no number. */
    boolean needsSortingByValue(SortKey key, Field field, boolean picks) {
        field.disguise().filter(disguise -> picks || !disguise.isNumber()).ifPresent(disguise -> {
            throw edits.refusal(key.nodes().get(0), disguise);
        });
        return field.disguise().isPresent();
    }

    String byValue(String text, SortKey key) {
        return ByValue.keys(text, edits.textOf(key.direction()), dialect);
    }

    /** A recursive table reads itself with the columns of its first side. */
    private void define(Clauses.CommonTable table, boolean recursive, Scope scope) {
        UnaryOperator<Rows> naming =
                table.afterName() instanceof Group names ? rows -> rows.renamed(names) : rows -> rows;
        List<Node> body = table.body().nodes();
        if (recursive) {
            scope.define(
                    table.name(), naming.apply(query(Nodes.split(body, "union").get(0), scope, false)));
        }
        scope.define(table.name(), naming.apply(query(body, scope, false)));
    }

    private Select sides(List<Clause> clauses, Scope scope, boolean limited) {
        int last = clauses.size() - 1;
        while (last >= 0 && !clauses.get(last).isSetOperator()) {
            last--;
        }
        List<Clause> side = clauses.subList(last + 1, clauses.size()).stream()
                .filter(clause -> !clause.isTail())
                .toList();
        Select lower = side.isEmpty() ? Select.of(Rows.UNKNOWN, scope) : Select.read(side, this, scope, limited);
        if (last < 0) {
            return lower;
        }
        boolean byName = clauses.get(last).body().stream().anyMatch(word -> word.is("name"));
        return Select.of(
                sides(clauses.subList(0, last), scope, limited).result().above(lower.result(), byName), scope);
    }
}
