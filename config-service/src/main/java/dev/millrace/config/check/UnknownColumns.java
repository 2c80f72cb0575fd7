package dev.millrace.config.check;

import dev.millrace.model.query.SqlNames;
import dev.millrace.sql.Group;
import dev.millrace.sql.Node;
import dev.millrace.sql.Nodes;
import dev.millrace.sql.SelectStatement;
import dev.millrace.sql.TableReference;
import dev.millrace.sql.TableScan.Mention;
import dev.millrace.sql.rank.ResultColumns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds names in SQL that can only be columns, and that its tables lack. It errs on the side of silence: a bare name
 * that stands even once where it could be something else, such as an alias, is let pass.
 */
final class UnknownColumns {
    private static final Set<String> BEFORE =
            words("select distinct where and or by when then else having = < > + - * / |");
    private static final Set<String> AFTER = words("""
            , as from = < > ! + - * / | :: is in not like ilike between and or when then else end asc desc where group \
            having order limit union join left right inner full""");
    private static final Set<String> CLAUSES = words("select from where group having order window qualify");
    private static final Set<String> TAKE_VALUES =
            words("sum min max avg count cast coalesce nullif lower upper length round abs where and or on not");
    private static final Set<String> MAKE_COLUMNS =
            words("values pivot unpivot pivot_wider pivot_longer unnest columns describe summarize");
    private static final Set<String> BUILT_IN = words("""
            rownum _rowid_ rowid ctid xmin xmax cmin cmax tableoid sysdate systimestamp today unknown current_path""");

    private final SelectStatement statement;
    private final Function<TableReference, ResultColumns> tables;
    private final Set<Node> declarations = new HashSet<>();
    private final List<Node> bare = new ArrayList<>();
    private final Map<Node, String> qualified = new LinkedHashMap<>();
    private final Set<String> usedOtherwise = new HashSet<>();
    private boolean hasOtherSources;
    private int selects;

    /** @param among the columns that could have been meant */
    record Unknown(Node name, List<String> among) {}

    private UnknownColumns(SelectStatement statement, Function<TableReference, ResultColumns> tables) {
        this.statement = statement;
        this.tables = tables;
        statement.mentions().forEach(mention -> Collections.addAll(declarations, mention.table(), mention.alias()));
        read(statement.nodes(), false);
    }

    static Optional<Unknown> first(SelectStatement statement, Function<TableReference, ResultColumns> tables) {
        UnknownColumns scan = new UnknownColumns(statement, tables);
        return Stream.concat(scan.amongQualified(), scan.amongBare()).findFirst();
    }

    private Stream<Unknown> amongQualified() {
        return qualified.entrySet().stream()
                .filter(use -> !usedOtherwise.contains(use.getValue()))
                .flatMap(use -> missingFrom(mentionsOf(use.getValue()), use.getKey()));
    }

    /** Engines make up names such as {@code id_1} and {@code ?column?} for the columns of a subquery. */
    private Stream<Unknown> amongBare() {
        return bare.stream()
                .filter(node -> {
                    String name = Nodes.foldedName(node);
                    return !hasOtherSources
                            && !usedOtherwise.contains(name)
                            && mentionsOf(name).isEmpty()
                            && (selects == 1 || name.matches("[\\p{L}_ ]+"));
                })
                .flatMap(node -> missingFrom(statement.mentions(), node));
    }

    private Stream<Unknown> missingFrom(List<Mention> mentions, Node node) {
        String name = Nodes.foldedName(node);
        boolean missing = !mentions.isEmpty()
                && !BUILT_IN.contains(name)
                && mentions.stream()
                        .allMatch(mention -> !mention.renamesColumns()
                                && tables.apply(mention.reference()).lacks(name));
        return missing
                ? Stream.of(new Unknown(
                        node,
                        mentions.stream()
                                .flatMap(mention -> tables.apply(mention.reference()).names().stream())
                                .distinct()
                                .toList()))
                : Stream.empty();
    }

    private List<Mention> mentionsOf(String alias) {
        return statement.mentions().stream()
                .filter(mention -> Nodes.foldedName(mention.alias()).equals(alias))
                .toList();
    }

    /** @param values whether the nodes are a list of values, as the arguments of a well-known function are */
    private void read(List<Node> level, boolean values) {
        String clause = "";
        for (int at = 0; at < level.size(); at++) {
            Node node = level.get(at);
            Node previous = Nodes.at(level, at - 1);
            Node next = Nodes.at(level, at + 1);
            clause = node.isAny(CLAUSES) && !previous.is(".") && !previous.is("distinct")
                    ? Nodes.foldedName(node)
                    : clause;
            selects += node.is("select") ? 1 : 0;
            boolean startsTable =
                    previous.isAny(Set.of("from", "join", "lateral")) || (previous.is(",") && clause.equals("from"));
            hasOtherSources |= node.isAny(MAKE_COLUMNS) || (startsTable && isTableFunction(level, at));
            if (node instanceof Group group) {
                read(group.nodes(), group.open().is("(") && previous.isAny(TAKE_VALUES));
            } else if (node.name() != null && !declarations.contains(node) && !next.is(".")) {
                readName(level, at, standsAsValue(level, at, values, !clause.isEmpty()));
            }
        }
    }

    private void readName(List<Node> level, int at, boolean isValue) {
        Node node = level.get(at);
        if (Nodes.at(level, at - 1).is(".")) {
            if (!(Nodes.at(level, at + 1) instanceof Group)
                    && !Nodes.at(level, at - 3).is(".")) {
                qualified.put(node, Nodes.foldedName(Nodes.at(level, at - 2)));
            }
        } else if (isValue) {
            bare.add(node);
        } else if (!repeatsOwnColumn(level, at)) {
            usedOtherwise.add(Nodes.foldedName(node));
        }
    }

    private static boolean isTableFunction(List<Node> level, int at) {
        return Nodes.at(level, at) instanceof Group group
                ? !Nodes.at(group.nodes(), 0).isAny(Set.of("select", "with"))
                : Nodes.at(level, Nodes.endOfName(level, at) + 1) instanceof Group
                        || level.get(at).name() == null;
    }

    private static boolean standsAsValue(List<Node> level, int at, boolean values, boolean inQuery) {
        Node node = level.get(at);
        Node previous = Nodes.at(level, at - 1);
        Node next = Nodes.at(level, at + 1);
        String name = Nodes.foldedName(node);
        boolean opens = previous.isAny(BEFORE)
                || (values && (at == 0 || previous.is(",")))
                || (inQuery && previous.isAny(Set.of(",", "on")));
        boolean closes = at == level.size() - 1 || (next.isAny(AFTER) && !(next.is("as") && declares(level, at + 2)));
        return opens && closes && !(node.is(name) && SqlNames.isReserved(name));
    }

    /** Whether what follows an AS is the body of a common table or of a window. */
    private static boolean declares(List<Node> level, int at) {
        return Nodes.at(level, at) instanceof Group || Nodes.at(level, at).isAny(Set.of("materialized", "not"));
    }

    /** As in {@code sum(amount) AS amount}, where the alias can't be what the first one means. */
    private static boolean repeatsOwnColumn(List<Node> level, int at) {
        List<List<Node>> entries = Nodes.split(level.subList(0, at), ",");
        return Nodes.at(level, at - 1).is("as")
                && Nodes.tokens(entries.get(entries.size() - 1)).stream()
                        .anyMatch(token -> Nodes.foldedName(token).equals(Nodes.foldedName(level.get(at))))
                && level.subList(0, at).stream().noneMatch(node -> node.is("from"));
    }

    private static Set<String> words(String list) {
        return Set.of(list.split(" "));
    }
}
