package dev.millrace.sql.rank;

import dev.millrace.model.dataset.Column;
import dev.millrace.sql.Group;
import dev.millrace.sql.JoinedTable;
import dev.millrace.sql.Node;
import dev.millrace.sql.Nodes;
import dev.millrace.sql.SqlDialect;
import dev.millrace.sql.TableScan;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Adds the tables of a FROM to a scope, and checks the conditions of its joins. */
record FromClause(QueryWalk walk, Scope scope) {
    /** Gives the columns that {@code *} stands for. */
    Rows read(List<Node> nodes) {
        return Nodes.split(nodes, ",").stream().map(this::joins).reduce(Rows.NONE, Rows::and);
    }

    private Rows joins(List<Node> nodes) {
        Rows rows = Rows.NONE;
        for (JoinedTable join : JoinedTable.of(nodes)) {
            Rows right = table(join.table());
            new Comparisons(walk, scope).check(join.condition());
            for (String name : shared(rows, right, join)) {
                Stream.of(rows, right)
                        .flatMap(side -> side.find(name).flatMap(Field::disguise).stream())
                        .filter(Disguise::hasManySpellings)
                        .findFirst()
                        .ifPresent(disguise -> {
                            throw walk.edits().refusal(nodes.get(0), disguise);
                        });
            }
            if (!join.is("semi") && !join.is("anti")) {
                rows = joined(rows, right, shared(rows, right, join));
            }
        }
        return rows;
    }

    /** The columns that USING or NATURAL makes one. */
    private static List<String> shared(Rows left, Rows right, JoinedTable join) {
        if (join.is("natural")) {
            return left.fields().stream()
                    .map(Field::name)
                    .filter(name -> right.find(name).isPresent())
                    .toList();
        }
        return Nodes.at(join.condition(), 0).is("using") && Nodes.at(join.condition(), 1) instanceof Group names
                ? names.nodes().stream().map(Nodes::foldedName).toList()
                : List.of();
    }

    /** DuckDB leaves a shared column in its place, and the others put it first. */
    private Rows joined(Rows left, Rows right, List<String> shared) {
        Predicate<Field> own = field -> !shared.contains(field.name());
        Rows merged = left.map(field -> own.test(field)
                ? field
                : right.find(field.name())
                        .map(twin ->
                                field.mergedWith(twin).writtenAs("coalesce(%s, %s)".formatted(field.sql(), twin.sql())))
                        .orElse(field));
        if (walk.dialect() == SqlDialect.DUCKDB) {
            return merged.and(right.filter(own));
        }
        Rows first = new Rows(
                shared.stream().map(merged::find).flatMap(Optional::stream).toList(), true);
        return first.and(merged.filter(own)).and(right.filter(own));
    }

    private Rows table(List<Node> nodes) {
        int start = Nodes.at(nodes, 0).isAny(Set.of("lateral", "only")) ? 1 : 0;
        boolean aliasFirst = Nodes.at(nodes, start + 1).is(":");
        int first = aliasFirst ? start + 2 : start;
        int last = Nodes.endOfName(nodes, first);
        Node name = Nodes.at(nodes, last);
        Rows rows;
        if (name instanceof Group group) {
            rows = walk.isQuery(group) ? walk.subquery(group, scope) : read(group.nodes());
        } else if (Nodes.at(nodes, last + 1) instanceof Group) {
            new Comparisons(walk, scope).check(nodes.subList(last, last + 2));
            Optional<Disguise> element = new Values(walk, scope).disguise(nodes.subList(last, last + 2));
            rows = element.isPresent() ? Rows.of(Field.of(Column.text(Nodes.foldedName(name)), element)) : Rows.UNKNOWN;
            last++;
        } else {
            rows = walk.table(name, scope);
        }
        int aliasAt = aliasFirst ? start : last + (Nodes.at(nodes, last + 1).is("as") ? 2 : 1);
        if (aliasFirst || TableScan.isAlias(nodes, aliasAt, walk.dialect())) {
            name = nodes.get(aliasAt);
            rows = Nodes.at(nodes, aliasAt + 1) instanceof Group names ? rows.renamed(names) : rows;
        } else if (name instanceof Group group && !walk.isQuery(group)) {
            return rows;
        }
        return declare(name, rows, nodes);
    }

    private Rows declare(Node alias, Rows rows, List<Node> nodes) {
        String prefix = alias.name() == null ? "" : Field.labelOf(alias) + ".";
        Rows declared = rows.map(field -> field.under(prefix));
        scope.addTable(Nodes.foldedName(alias), declared);
        for (int at = 1; at < nodes.size(); at++) {
            // An UNPIVOT may be followed by INCLUDE NULLS.
            Node keyword = Nodes.at(nodes, nodes.get(at - 1).is("nulls") ? at - 3 : at - 1);
            if (keyword.isAny(Set.of("pivot", "unpivot")) && nodes.get(at) instanceof Group reshaping) {
                new Comparisons(walk, scope).check(reshaping.nodes());
                Rows reshaped = new Pivots(rows).clause(keyword, reshaping);
                scope.addTable(
                        Nodes.foldedName(Nodes.at(nodes, Nodes.at(nodes, at + 1).is("as") ? at + 2 : at + 1)),
                        reshaped);
                return reshaped;
            }
        }
        return declared;
    }
}
