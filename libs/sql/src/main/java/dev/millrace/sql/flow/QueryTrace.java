package dev.millrace.sql.flow;

import static java.util.stream.Collectors.toSet;

import dev.millrace.model.query.Query;
import dev.millrace.model.step.Effect;
import dev.millrace.sql.Clauses;
import dev.millrace.sql.Group;
import dev.millrace.sql.Node;
import dev.millrace.sql.Nodes;
import dev.millrace.sql.SelectItem;
import dev.millrace.sql.SelectStatement;
import dev.millrace.sql.SqlDialect;
import dev.millrace.sql.TableReference;
import dev.millrace.sql.TableScan;
import dev.millrace.sql.Token;
import dev.millrace.sql.flow.SelectBlock.Join;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Follows the rows of a query's tables through its subqueries, joins and unions. */
final class QueryTrace {
    private static final Set<String> SET_OPERATORS = Set.of("union", "intersect", "except");
    private static final Set<String> AFTER_SET_OPERATOR = Set.of("all", "distinct", "by", "name");

    private static final Set<String> NESTING = Set.of("select", "left", "right", "full", "anti");

    private final SqlDialect dialect;
    private final Map<Node, Contents> tables = new HashMap<>();
    private final List<ModelLink> links;
    /** Whether it has no subquery or outer join, in which passing a condition might keep a row out. */
    private final boolean flat;

    private final Contents result;
    private Effect effect = Effect.NONE;
    private boolean joinsDeltas;

    QueryTrace(Query query, Function<TableReference, Contents> contentsOf, List<ModelLink> links) {
        this.links = links;
        dialect = SqlDialect.of(query.engine());
        List<Node> nodes = SelectStatement.of(query).nodes();
        flat = Nodes.tokens(nodes).stream().skip(1).noneMatch(token -> token.isAny(NESTING));
        TableScan.mentions(nodes, dialect)
                .forEach(mention -> tables.put(mention.table(), contentsOf.apply(mention.reference())));
        if (Nodes.tokens(nodes).stream().anyMatch(token -> token.is("natural"))) {
            effect = effect.testing(Set.of(Effect.ANY));
        }
        Contents rows = query(nodes, Map.of());
        // A table may stand where no join is looked for, as in an ORDER BY.
        Set<Origin> origins = Contents.stacked(List.copyOf(tables.values())).origins();
        Contents all = origins.equals(rows.origins())
                ? rows
                : new Contents(origins, rows.markers(), rows.totals(), rows.tables(), Contents.NO_SOURCE);
        result = query.limit() == null ? all : all.withTables(Map.of()).totalled(Effect.Total.PLAIN);
    }

    Contents result() {
        return result;
    }

    /** What all its parts test and fill, taken together. */
    Effect effect() {
        return effect;
    }

    boolean joinsDeltas() {
        return joinsDeltas;
    }

    private Contents query(List<Node> nodes, Map<String, Contents> outer) {
        Clauses.With with = Clauses.with(nodes);
        Map<String, Contents> named = new HashMap<>(outer);
        for (Clauses.CommonTable table : with.tables()) {
            Contents body = query(table.body().nodes(), named);
            if (with.recursive()) {
                named.put(table.name(), body);
                body = query(table.body().nodes(), named);
            }
            named.put(table.name(), renamed(body, table.afterName()));
        }
        return branches(with.main(), named);
    }

    private Contents branches(List<Node> nodes, Map<String, Contents> named) {
        int operator = IntStream.range(0, nodes.size())
                .filter(at -> nodes.get(at).isAny(SET_OPERATORS) && Clauses.isBoundary(nodes, at))
                .max()
                .orElse(-1);
        if (operator < 0) {
            return block(SelectBlock.of(nodes), named);
        }
        List<Node> last = nodes.stream()
                .skip(operator + 1L)
                .dropWhile(node -> node.isAny(AFTER_SET_OPERATOR))
                .toList();
        Contents left = branches(nodes.subList(0, operator), named);
        Contents right = block(SelectBlock.of(last), named);
        if (!nodes.get(operator).is("union")) {
            effect = effect.testing(Set.of(Effect.ANY));
            return join(left, nodes.get(operator).is("except") ? Join.ANTI : Join.INNER, right, Set.of())
                    .withSource(Contents.NO_SOURCE);
        }
        Contents both = Contents.stacked(List.of(left, right));
        return last.stream().anyMatch(node -> node.is("limit") || node.is("fetch") || node.is("offset"))
                ? both.totalled(Effect.Total.PLAIN)
                : both;
    }

    private Contents block(SelectBlock block, Map<String, Contents> named) {
        List<List<Node>> comparisons = block.conditions().stream()
                .flatMap(condition -> Terms.comparisons(condition).stream())
                .toList();
        comparisons.forEach(comparison -> effect = effect.testing(
                flat ? Terms.test(comparison) : new Effect.Test(Terms.names(comparison), Effect.Test.Kind.OTHER)));
        Set<String> tested = comparisons.stream()
                .flatMap(comparison -> Terms.names(comparison).stream())
                .collect(toSet());
        List<Map.Entry<String, Contents>> sources = new ArrayList<>();
        Contents rows = Contents.WHOLE;
        for (SelectBlock.From from : block.from()) {
            Map.Entry<String, Contents> source = source(from.nodes(), named);
            boolean anti = from.join() == Join.LEFT
                    && comparisons.stream().anyMatch(each -> isNullTest(each, source.getKey()));
            rows = join(rows, anti ? Join.ANTI : from.join(), source.getValue(), tested);
            sources.add(source);
        }
        rows = rows.tested(tested, block.conditions().stream().anyMatch(Terms::sortsOutDeletes));
        List<SelectItem> items = block.items();
        if (items == null) {
            rows = rows.withSource(
                    Contents.stacked(sources.stream().map(Map.Entry::getValue).toList())
                            .source());
        } else {
            Projection projection = new Projection(items, sources);
            rows = rows.marked(projection.markers()).withSource(projection::sourceOf);
            for (SelectItem item : items) {
                note(item);
                rows = consult(rows, Join.LEFT, item.nodes(), named, tested);
            }
        }
        for (List<Node> comparison : comparisons) {
            boolean negated =
                    comparison.stream().anyMatch(node -> node.is("not") || node.is("all") || node.is("false"));
            rows = consult(rows, negated ? Join.ANTI : Join.INNER, comparison, named, tested);
        }
        // One delete must not stand for the other rows that had its values.
        boolean mergesDeletes = block.distinct() && !rows.markers().isEmpty();
        return block.total() != null
                ? rows.totalled(block.total())
                : mergesDeletes ? rows.totalled(Effect.Total.PLAIN) : rows;
    }

    private void note(SelectItem item) {
        Set<String> names = Terms.names(item.nodes());
        if (names.stream().anyMatch(Effect::isParameter)) {
            // A column with no name can be read only through a list of names, which takes from all.
            effect = effect.setting(Projection.nameOf(item).orElse(""), names);
            if (Terms.anywhere(
                    item.nodes(),
                    (level, at) -> level.get(at).is("when") || level.get(at).is("filter"))) {
                effect = effect.testing(
                        names.stream().filter(Effect::isParameter).collect(toSet()));
            }
        } else {
            effect = Projection.nameOf(item)
                    .map(name -> effect.setting(name, names))
                    .orElse(effect);
        }
    }

    /** An entry of FROM, under its alias. */
    private Map.Entry<String, Contents> source(List<Node> entry, Map<String, Contents> named) {
        List<Node> nodes = entry.stream()
                .dropWhile(node -> node.is("lateral") || node.is("only"))
                .toList();
        int start = Nodes.at(nodes, 1).is(":") ? 2 : 0;
        int end = Nodes.endOfName(nodes, start);
        Node table = Nodes.at(nodes, end);
        Contents rows;
        if (table instanceof Group group) {
            boolean query = Terms.isQuery(group.nodes());
            rows = query(
                    query
                            ? group.nodes()
                            : Stream.concat(Stream.of(new Token(Token.Kind.WORD, "from", 0)), group.nodes().stream())
                                    .toList(),
                    named);
        } else if (Nodes.at(nodes, end + 1) instanceof Group arguments) {
            effect = effect.testing(Terms.names(arguments.nodes()).stream()
                    .filter(Effect::isParameter)
                    .collect(toSet()));
            rows = consult(Contents.WHOLE, Join.INNER, List.of(arguments), named, Set.of())
                    .withSource(Contents.NO_SOURCE);
            end++;
        } else {
            rows = tables.getOrDefault(table, named.getOrDefault(Nodes.foldedName(table), Contents.WHOLE));
        }
        int aliasAt = Nodes.at(nodes, end + 1).is("as") ? end + 2 : end + 1;
        return TableScan.isAlias(nodes, aliasAt, dialect)
                ? Map.entry(Nodes.foldedName(nodes.get(aliasAt)), renamed(rows, Nodes.at(nodes, aliasAt + 1)))
                : Map.entry(Nodes.foldedName(start == 0 ? table : nodes.get(0)), rows);
    }

    /** Joins the subqueries of an expression. Their columns, and so their markers, don't reach the result. */
    private Contents consult(
            Contents given, Join join, List<Node> nodes, Map<String, Contents> named, Set<String> tested) {
        Contents rows = given;
        for (Node node : nodes) {
            if (node instanceof Group group && Terms.isQuery(group.nodes())) {
                Contents asked = query(group.nodes(), named).marked(Set.of()).withTables(Map.of());
                Set<String> names = Stream.concat(tested.stream(), Terms.names(group.nodes()).stream())
                        .collect(toSet());
                rows = join(rows, join, asked, names)
                        .withSource(asked.origins().isEmpty() ? rows.source() : Contents.NO_SOURCE);
            } else if (node instanceof Group group) {
                rows = consult(rows, join, group.nodes(), named, tested);
            }
        }
        return rows;
    }

    private Contents join(Contents left, Join join, Contents right, Set<String> tested) {
        if (join == Join.RIGHT) {
            return join(right, Join.LEFT, left, tested);
        }

        boolean leftIsPart = !left.origins().isEmpty() && left.tables().isEmpty();
        boolean rightIsPart = !right.origins().isEmpty() && right.tables().isEmpty();
        boolean meetsByChance =
                leftIsPart && rightIsPart && links.stream().noneMatch(link -> link.pairs(left, right, tested));
        boolean deltas = meetsByChance && left.holdsChanges() && right.holdsChanges();
        joinsDeltas |= deltas;
        Contents both = Contents.stacked(List.of(
                join == Join.INNER && rightIsPart ? left.withTables(Map.of()) : left,
                (join == Join.ANTI ? right.withMarkers(Set.of()) : right)
                        .withTables(
                                join == Join.FULL || (join == Join.INNER && !leftIsPart) ? right.tables() : Map.of())));
        // A row whose partner has not changed seems to have none.
        boolean gaps = join == Join.FULL ? leftIsPart != rightIsPart : join != Join.INNER && rightIsPart && !leftIsPart;
        return gaps || (meetsByChance && !deltas) ? both.totalled(Effect.Total.PLAIN) : both;
    }

    /** Whether a comparison is {@code alias.column IS NULL}, which turns a left join into a search for rows with no partner. */
    private static boolean isNullTest(List<Node> nodes, String alias) {
        return nodes.size() == 5
                && Nodes.foldedName(nodes.get(0)).equals(alias)
                && nodes.get(3).is("is")
                && nodes.get(4).is("null");
    }

    private Contents renamed(Contents rows, Node columns) {
        if (!(columns instanceof Group list)) {
            return rows;
        }
        Set<String> names = Terms.names(list.nodes());
        names.forEach(name -> effect = effect.setting(name, Set.of(Effect.ANY)));
        return rows.marked(names).withSource(Contents.NO_SOURCE);
    }
}
