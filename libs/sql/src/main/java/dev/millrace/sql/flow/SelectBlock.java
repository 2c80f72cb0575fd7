package dev.millrace.sql.flow;

import static java.util.stream.Collectors.toSet;

import dev.millrace.model.step.Effect;
import dev.millrace.sql.Clause;
import dev.millrace.sql.Group;
import dev.millrace.sql.JoinedTable;
import dev.millrace.sql.Node;
import dev.millrace.sql.Nodes;
import dev.millrace.sql.SelectItem;
import dev.millrace.sql.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One SELECT, with no WITH or UNION of its own.
 *
 * @param items null if it gives all columns, as {@code TABLE x} does
 * @param conditions all that choose rows: those of its joins, WHERE, HAVING, QUALIFY and its limits
 * @param total null if each row of the result comes from one row of its joins alone
 */
record SelectBlock(
        @Nullable List<SelectItem> items,
        List<From> from,
        List<List<Node>> conditions,
        boolean distinct,
        Effect.@Nullable Total total) {

    private static final Set<String> STARTS_WITH_TABLE =
            Set.of("from", "table", "pivot", "unpivot", "describe", "summarize");
    private static final Set<String> ACROSS_ROWS =
            Set.of("pivot", "summarize", "asof", "positional", "qualify", "limit", "offset", "fetch", "tablesample");

    enum Join {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        ANTI
    }

    /** An entry of FROM, with its alias, and how it is joined to those before it. */
    record From(Join join, List<Node> nodes) {}

    static SelectBlock of(List<Node> nodes) {
        List<From> from = new ArrayList<>();
        List<List<Node>> conditions = new ArrayList<>();
        boolean selects = false;
        boolean distinct = false;
        boolean across = nodes.stream().anyMatch(node -> node.isAny(ACROSS_ROWS))
                || Terms.hasAggregate(nodes)
                || Terms.hasWindow(nodes);
        Effect.Total onePerKey = null;
        for (Clause clause : Clause.of(nodes)) {
            Node keyword = clause.keyword();
            List<Node> body = clause.body();
            if (keyword.isAny(STARTS_WITH_TABLE)) {
                Nodes.split(body, ",").stream()
                        .flatMap(joins -> JoinedTable.of(joins).stream())
                        .forEach(table -> {
                            from.add(new From(kindOf(table), table.table()));
                            conditions.add(table.condition().stream().skip(1).toList());
                        });
            } else if (keyword instanceof Group) {
                from.add(new From(Join.INNER, List.of(keyword)));
            } else if (keyword.is("select")) {
                selects = true;
                distinct = Nodes.at(body, 0).is("distinct");
                if (distinct && Nodes.at(body, 1).is("on") && Nodes.at(body, 2) instanceof Group key) {
                    onePerKey = new Effect.Total(
                            false,
                            Nodes.split(key.nodes(), ",").stream()
                                    .map(column -> Nodes.foldedName(Nodes.at(column, column.size() - 1)))
                                    .collect(toSet()));
                } else if (Nodes.at(body, 0).is("top")
                        && Nodes.at(body, 1) instanceof Token count
                        && (count.kind() == Token.Kind.NUMBER || count.kind() == Token.Kind.PLACEHOLDER)) {
                    across = true;
                    conditions.add(List.of(count));
                }
            } else if (keyword.is("group")) {
                across = true;
            } else if (!keyword.is("order") && !keyword.is("window")) {
                conditions.add(body);
            }
        }
        return new SelectBlock(
                selects ? SelectItem.of(nodes) : null,
                from,
                conditions.stream().filter(condition -> !condition.isEmpty()).toList(),
                distinct,
                across ? Effect.Total.PLAIN : onePerKey);
    }

    private static Join kindOf(JoinedTable table) {
        return Stream.of(Join.values())
                .filter(kind -> table.is(Effect.fold(kind.name())))
                .findFirst()
                .orElse(Join.INNER);
    }
}
