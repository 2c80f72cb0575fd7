package dev.millrace.sql;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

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
            "seconds");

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
        return expands() ? Optional.empty() : Optional.ofNullable(alias()).or(() -> columnName(nodes));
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

    private @Nullable String alias() {
        Node before = fromEnd(2);
        if (Nodes.at(nodes, 1).is(":")) {
            return nodes.get(0).name();
        }
        if (before.is("as") && fromEnd(1) instanceof Token alias) {
            return alias.isString() ? alias.content() : alias.name();
        }
        boolean afterColumn = fromEnd(3).is(".") && before.name() != null;
        boolean afterValue = before instanceof Group || (before instanceof Token token && token.isString());
        return (afterColumn || afterValue) && !fromEnd(1).isAny(CLOSING_WORDS)
                ? fromEnd(1).name()
                : null;
    }

    private static Optional<String> columnName(List<Node> nodes) {
        if (nodes.size() == 2 && nodes.get(0).is("cast") && nodes.get(1) instanceof Group cast) {
            return columnName(Nodes.split(cast.nodes(), "as").get(0));
        }
        int last = Nodes.endOfName(nodes, 0);
        boolean cast = Nodes.at(nodes, last + 1).is("::")
                && (nodes.size() == last + 3 || (nodes.size() == last + 4 && nodes.get(last + 3) instanceof Group));
        return last == nodes.size() - 1 || cast
                ? Optional.ofNullable(nodes.get(last).name())
                : Optional.empty();
    }

    private Node fromEnd(int count) {
        return Nodes.at(nodes, nodes.size() - count);
    }
}
