package dev.millrace.sql;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Works out which columns a query may read: those it names, unless it has a way to reach others. */
final class ColumnScan {
    private static final Set<String> READS_UNNAMED =
            Set.of("natural", "table", "pivot", "unpivot", "summarize", "describe");
    /** They match columns by pattern, run SQL from a string, or take a whole row when written as {@code t.to_json}. */
    private static final Pattern READING_FUNCTIONS =
            Pattern.compile("columns|query|query_table|ts_stat|.*_to_xml.*|to_jsonb?|row_to_json|jsonb?_agg|array_agg");

    private static final Set<String> BEFORE_STAR = Set.of("", "select", "distinct", "all", ",", ".");
    private static final Set<String> AFTER_STAR = Set.of(
            "", ",", "from", "exclude", "except", "replace", "rename", "like", "ilike", "glob", "similar", "not");

    private ColumnScan() {}

    /** @param foreign the names that stand only for tables whose columns are of no interest */
    static ColumnUse used(List<Node> query, List<TableScan.Mention> tables, Set<String> foreign) {
        if (tables.stream().anyMatch(TableScan.Mention::renamesColumns)) {
            return ColumnUse.ALL;
        }
        Set<Node> declarations = new HashSet<>();
        tables.forEach(mention -> Collections.addAll(declarations, mention.table(), mention.alias()));
        Set<String> rows = tables.stream()
                .map(mention -> Nodes.foldedName(mention.alias()))
                .collect(Collectors.toSet());
        Set<String> names = new HashSet<>();
        for (List<Node> level : Nodes.levels(query)) {
            boolean selects = false;
            for (int i = 0; i < level.size(); i++) {
                Node node = level.get(i);
                String name = Nodes.foldedName(node);
                boolean wholeRow = rows.contains(name)
                        && !declarations.contains(node)
                        && !Nodes.at(level, i - 1).is("as")
                        && !Nodes.at(level, i - 1).is(".")
                        && !Nodes.at(level, i + 1).is(".");
                boolean fromFirst = !selects && node.is("from") && startsStatement(level, i);
                if (wholeRow || fromFirst || readsUnnamed(level, i)) {
                    return ColumnUse.ALL;
                }
                selects = node.is("select") || (selects && !Clauses.isBoundary(level, i));
                if (!Nodes.at(level, i - 1).is(".") || !foreign.contains(Nodes.foldedName(Nodes.at(level, i - 2)))) {
                    names.add(name);
                }
            }
        }
        return new ColumnUse(false, names);
    }

    /** DuckDB reads a FROM that has no SELECT as SELECT *. */
    private static boolean startsStatement(List<Node> level, int index) {
        return index == 0
                || level.get(0).is("with")
                || IntStream.range(0, index).anyMatch(earlier -> Clauses.isBoundary(level, earlier));
    }

    private static boolean readsUnnamed(List<Node> level, int index) {
        Node previous = Nodes.at(level, index - 1);
        Node node = level.get(index);
        Node next = Nodes.at(level, index + 1);
        if (node instanceof Group group) {
            boolean onlyStar = group.nodes().size() == 1 && group.nodes().get(0).is("*");
            return (onlyStar && !previous.is("count")) || isJoin(group);
        }
        String name = Nodes.foldedName(node);
        boolean star = node.is("*") && level.size() > 1 && (previous.isAny(BEFORE_STAR) || next.isAny(AFTER_STAR));
        boolean positional = node.is("#") && next instanceof Token token && token.kind() == Token.Kind.NUMBER;
        boolean unicodeName = node.is("u") && next.is("&");
        boolean aggregate = name.endsWith("_agg") && !previous.is(".");
        boolean function = READING_FUNCTIONS.matcher(name).matches() && (previous.is(".") || next instanceof Group);
        return star || positional || unicodeName || (function && !aggregate) || node.isAny(READS_UNNAMED);
    }

    /** A join in brackets can have an alias that stands for its whole rows. */
    private static boolean isJoin(Group group) {
        return group.nodes().stream().anyMatch(node -> node.is("join"))
                && group.nodes().stream().noneMatch(node -> node.is("select"));
    }
}
