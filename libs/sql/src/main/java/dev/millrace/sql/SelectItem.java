package dev.millrace.sql;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One entry of a select list. */
public record SelectItem(List<Node> nodes) {
    /** Words that can end an expression after a value or a name, and so are no alias. */
    private static final Set<String> CLOSING_WORDS = Set.of(
            "end",
            "isnull",
            "notnull",
            "precision",
            "varying",
            "array",
            "year",
            "month",
            "day",
            "hour",
            "minute",
            "second",
            "years",
            "months",
            "days",
            "hours",
            "minutes",
            "seconds",
            "zone");

    /** Words after which a name is an operand, and so no alias. */
    private static final Set<String> BEFORE_OPERAND = Set.of("""
            and or not is in like ilike glob regexp escape between from to zone collate over interval then else \
            for prior""".split(" "));

    /** The select list of a query's first branch; empty if it has none, as with VALUES. */
    public static List<SelectItem> of(List<Node> query) {
        List<Node> main = Clauses.main(query);
        if (Nodes.at(main, 0) instanceof Group branch) {
            return of(branch.nodes());
        }
        int from = 0;
        while (Nodes.at(main, 0).is("from") && from < main.size() && !Clauses.isBoundary(main, from)) {
            from++;
        }
        if (!Nodes.at(main, from).is("select")) {
            return List.of();
        }
        from = afterQuantifier(main, from + 1);
        int to = from;
        while (to < main.size() && !Clauses.isFrom(main, to) && !Clauses.isBoundary(main, to)) {
            to++;
        }
        return Nodes.split(main.subList(from, to), ",").stream()
                .filter(nodes -> !nodes.isEmpty())
                .map(SelectItem::new)
                .toList();
    }

    private static int afterQuantifier(List<Node> main, int index) {
        if (Nodes.at(main, index).is("distinct") && Nodes.at(main, index + 1).is("on")) {
            return Math.min(index + 3, main.size());
        }
        return Nodes.at(main, index).is("distinct") || Nodes.at(main, index).is("all") ? index + 1 : index;
    }

    /** Whether the entry may stand for several columns. */
    public boolean expands() {
        for (int i = 0; i < nodes.size(); i++) {
            if (nodes.get(i).is("*")
                    && (i == 0 || i == nodes.size() - 1 || nodes.get(i - 1).is("."))) {
                return true;
            }
        }
        return Nodes.tokens(nodes).stream().anyMatch(token -> token.is("columns"));
    }

    /** The column's name, where the text leaves no doubt: an alias, a column, or a column's cast. */
    public Optional<String> name() {
        return aliasNode()
                .or(this::columnNode)
                .filter(name -> !expands())
                .map(name -> name instanceof Token token && token.isString() ? token.content() : name.name());
    }

    /** The header of the column that the engine called {@code label}. An entry with no name is headed by its text. */
    String header(String label, String sql) {
        String last = fromEnd(1).name();
        if (last != null && PhysicalNames.of(last).equals(PhysicalNames.fold(label))) {
            return last;
        }
        return name().orElseGet(() ->
                sql.substring(nodes.get(0).start(), fromEnd(1).end()).replaceAll("\\s+", " "));
    }

    /** The name that the entry gives itself, with or without AS. */
    public Optional<Node> aliasNode() {
        if (Nodes.at(nodes, 1).is(":")) {
            return Optional.of(nodes.get(0));
        }
        Node before = fromEnd(2);
        Node last = fromEnd(1);
        boolean afterValue =
                !(before instanceof Token token && token.kind() == Token.Kind.SYMBOL) && !before.isAny(BEFORE_OPERAND);
        boolean named = before.is("as") || (afterValue && last.name() != null && !last.isAny(CLOSING_WORDS));
        return named && last instanceof Token ? Optional.of(last) : Optional.empty();
    }

    /** The entry without its alias. */
    public List<Node> value() {
        if (Nodes.at(nodes, 1).is(":")) {
            return nodes.subList(2, nodes.size());
        }
        return aliasNode().isEmpty()
                ? nodes
                : nodes.subList(0, nodes.size() - (fromEnd(2).is("as") ? 2 : 1));
    }

    /** The last part of the name of the column that the entry is, or casts. */
    public Optional<Node> columnNode() {
        if (nodes.size() == 2 && nodes.get(0).is("cast") && nodes.get(1) instanceof Group cast) {
            return new SelectItem(Nodes.split(cast.nodes(), "as").get(0)).columnNode();
        }
        int last = Nodes.endOfName(nodes, 0);
        boolean cast = Nodes.at(nodes, last + 1).is("::")
                && (nodes.size() == last + 3 || (nodes.size() == last + 4 && nodes.get(last + 3) instanceof Group));
        return last == nodes.size() - 1 || cast
                ? Optional.of(nodes.get(last)).filter(node -> node.name() != null)
                : Optional.empty();
    }

    private Node fromEnd(int count) {
        return Nodes.at(nodes, nodes.size() - count);
    }
}
