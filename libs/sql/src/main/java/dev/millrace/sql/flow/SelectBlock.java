package dev.millrace.sql.flow;

import dev.millrace.model.step.Effect;
import dev.millrace.sql.Clauses;
import dev.millrace.sql.Group;
import dev.millrace.sql.Node;
import dev.millrace.sql.Nodes;
import dev.millrace.sql.SelectItem;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One SELECT, with no WITH or UNION of its own.
 *
 * @param items null if it gives all columns, as {@code TABLE x} does
 * @param conditions all that choose rows: those of its joins, WHERE, HAVING, QUALIFY, DISTINCT ON and its limits
 * @param total null if each row of the result comes from one row of its joins alone
 */
record SelectBlock(
        @Nullable List<SelectItem> items,
        List<From> from,
        List<List<Node>> conditions,
        boolean distinct,
        Effect.@Nullable Total total) {
    private static final Set<String> BEFORE_JOIN =
            Set.of("natural", "inner", "left", "right", "full", "outer", "cross", "asof", "semi", "anti", "positional");
    private static final Set<String> STARTS_WITH_TABLE =
            Set.of("from", "table", "pivot", "unpivot", "describe", "summarize");
    private static final Set<String> COMPUTING = Set.of("pivot", "summarize", "asof", "positional");
    private static final Set<String> PICKING = Set.of("qualify", "limit", "offset", "fetch", "tablesample");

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
        boolean computes = nodes.stream().anyMatch(node -> node.isAny(COMPUTING)) || Terms.hasAggregate(nodes);
        boolean picks = nodes.stream().anyMatch(node -> node.isAny(PICKING)) || Terms.hasWindow(nodes);
        for (List<Node> clause : clauses(nodes)) {
            Node keyword = clause.get(0);
            List<Node> body = clause.subList(1, clause.size());
            if (keyword.isAny(STARTS_WITH_TABLE)) {
                Nodes.split(body, ",").forEach(joined -> addJoins(joined, from, conditions));
            } else if (keyword instanceof Group) {
                from.add(new From(Join.INNER, clause));
            } else if (keyword.is("select")) {
                selects = true;
                distinct = Nodes.at(body, 0).is("distinct");
                if ((distinct && Nodes.at(body, 1).is("on"))
                        || (Nodes.at(body, 0).is("top") && Nodes.at(body, 1).name() == null)) {
                    picks = true;
                    conditions.add(body.subList(0, Math.min(3, body.size())));
                }
            } else if (keyword.is("group")) {
                computes = true;
            } else if (!keyword.is("order") && !keyword.is("window")) {
                conditions.add(body);
            }
        }
        return new SelectBlock(
                selects ? SelectItem.of(nodes) : null,
                from,
                conditions,
                distinct,
                computes ? Effect.Total.COMPUTED : picks ? Effect.Total.PICKED : null);
    }

    private static List<List<Node>> clauses(List<Node> nodes) {
        List<List<Node>> clauses = new ArrayList<>();
        int start = 0;
        for (int at = 1; at <= nodes.size(); at++) {
            if (at == nodes.size()
                    || Clauses.isBoundary(nodes, at)
                    || Clauses.isFrom(nodes, at)
                    || nodes.get(at).is("qualify")) {
                clauses.add(nodes.subList(start, at));
                start = at;
            }
        }
        return clauses;
    }

    private static void addJoins(List<Node> nodes, List<From> from, List<List<Node>> conditions) {
        Join join = Join.INNER;
        for (List<Node> part : Nodes.split(nodes, "join")) {
            int end = part.size();
            while (end > 1 && part.get(end - 1).isAny(BEFORE_JOIN)) {
                end--;
            }
            int table = (int) part.stream()
                    .limit(end)
                    .takeWhile(node -> !node.is("on") && !node.is("using"))
                    .count();
            from.add(new From(join, part.subList(0, table)));
            if (table < end) {
                conditions.add(part.subList(table + 1, end));
            }
            List<Node> words = part.subList(end, part.size());
            join = Stream.of(Join.values())
                    .filter(kind -> words.stream().anyMatch(word -> word.is(Effect.fold(kind.name()))))
                    .findFirst()
                    .orElse(Join.INNER);
        }
    }
}
