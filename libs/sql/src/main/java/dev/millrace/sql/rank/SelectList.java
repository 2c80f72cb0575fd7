package dev.millrace.sql.rank;

import dev.millrace.sql.Group;
import dev.millrace.sql.Node;
import dev.millrace.sql.Nodes;
import dev.millrace.sql.SelectItem;
import dev.millrace.sql.SqlDialect;
import java.util.List;
import java.util.Optional;

/**
 * Checks a select list, and gives its columns.
 *
 * @param star what {@code *} stands for
 */
record SelectList(QueryWalk walk, Scope scope, Rows star) {
    Rows read(List<Node> nodes) {
        Rows result = Rows.NONE;
        for (List<Node> entry : Nodes.split(nodes, ",")) {
            Rows columns = entry.isEmpty() ? Rows.NONE : entry(entry);
            // DuckDB lets later entries and other clauses use an alias, and H2 lets HAVING.
            if (walk.dialect() != SqlDialect.POSTGRES) {
                scope.addColumns(columns);
            }
            result = result.and(columns);
        }
        return result;
    }

    private Rows entry(List<Node> nodes) {
        int end = Nodes.endOfName(nodes, 0);
        if (nodes.get(0).is("*")) {
            return modified(star, nodes.subList(1, nodes.size()));
        } else if (Nodes.at(nodes, end + 1).is(".") && Nodes.at(nodes, end + 2).is("*")) {
            Rows table = scope.table(Nodes.foldedName(nodes.get(end))).orElse(Rows.UNKNOWN);
            return modified(table, nodes.subList(end + 3, nodes.size()));
        }
        Field field = field(nodes);
        return Nodes.tokens(nodes).stream().anyMatch(token -> token.is("columns"))
                        && field.name().isEmpty()
                ? Rows.UNKNOWN
                : Rows.of(field);
    }

    private Field field(List<Node> nodes) {
        SelectItem item = new SelectItem(nodes);
        new Comparisons(walk, scope).check(item.value());
        Field field = new Values(walk, scope).field(item.value());
        Optional<Node> name = item.aliasNode();
        // Only PostgreSQL names a cast after its column.
        if (name.isEmpty()
                && (walk.dialect() == SqlDialect.POSTGRES || Nodes.endOfName(nodes, 0) == nodes.size() - 1)) {
            name = item.columnNode();
        }
        return name.map(field::named).orElse(field);
    }

    /** A star may be followed by EXCLUDE or EXCEPT, REPLACE and RENAME, each with one entry or a list. */
    private Rows modified(Rows all, List<Node> modifiers) {
        if (modifiers.isEmpty()) {
            return all;
        }
        Node kind = modifiers.get(0);
        int end = Nodes.at(modifiers, 1) instanceof Group ? 2 : modifiers.size();
        List<Node> list = Nodes.at(modifiers, 1) instanceof Group group ? group.nodes() : modifiers.subList(1, end);
        Rows rows = all;
        for (List<Node> entry : Nodes.split(list, ",")) {
            Node last = Nodes.at(entry, entry.size() - 1);
            if (kind.is("exclude") || kind.is("except")) {
                rows = rows.filter(field -> !field.name().equals(Nodes.foldedName(last)));
            } else if (kind.is("replace") && !entry.isEmpty()) {
                Field value = field(entry);
                rows = rows.map(field -> field.name().equals(value.name()) ? value : field);
            } else if (kind.is("rename")) {
                String old = Nodes.foldedName(Nodes.at(entry, entry.size() - 3));
                rows = rows.map(field -> field.name().equals(old) ? field.named(last) : field);
            } else {
                return new Rows(all.fields(), false);
            }
        }
        return modified(rows, modifiers.subList(end, modifiers.size()));
    }
}
