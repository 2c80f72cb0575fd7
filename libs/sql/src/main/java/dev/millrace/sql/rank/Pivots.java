package dev.millrace.sql.rank;

import dev.millrace.model.dataset.Column;
import dev.millrace.sql.Clause;
import dev.millrace.sql.Group;
import dev.millrace.sql.Node;
import dev.millrace.sql.Nodes;
import java.util.List;
import java.util.Optional;

/** The columns that are known after a PIVOT or an UNPIVOT: those of its input, and the values that an UNPIVOT stacks. */
record Pivots(Rows input) {
    /** As in {@code UNPIVOT t ON a, b INTO NAME n VALUE v}. */
    Rows statement(Clause clause) {
        List<Node> body = clause.body();
        List<List<Node>> parts = Nodes.split(last(Nodes.split(body, "on")), "into");
        List<Node> names = parts.size() > 1 ? parts.get(1) : List.of();
        return reshaped(
                clause.keyword(),
                parts.get(0),
                names.isEmpty() ? List.of("value") : names(names.subList(Math.min(3, names.size()), names.size())));
    }

    /** As in {@code t UNPIVOT (v FOR n IN (a, b))}. */
    Rows clause(Node keyword, Group brackets) {
        List<List<Node>> parts = Nodes.split(brackets.nodes(), "for");
        return reshaped(keyword, last(Nodes.split(last(parts), "in")), names(parts.get(0)));
    }

    private Rows reshaped(Node keyword, List<Node> stacked, List<String> values) {
        Rows rows = Rows.UNKNOWN;
        if (keyword.is("unpivot")) {
            List<String> names = names(stacked);
            boolean byPattern = Nodes.tokens(stacked).stream().anyMatch(token -> token.is("*") || token.is("columns"));
            Optional<Disguise> disguise =
                    Disguise.merge(input.filter(field -> byPattern || names.contains(field.name())).fields().stream()
                            .map(Field::disguise)
                            .toList());
            rows = new Rows(
                    values.stream()
                            .map(name -> Field.of(Column.text(name), disguise))
                            .toList(),
                    false);
        }
        return rows.and(input);
    }

    private static List<String> names(List<Node> nodes) {
        return Nodes.tokens(nodes).stream()
                .map(Nodes::foldedName)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private static List<Node> last(List<List<Node>> parts) {
        return parts.get(parts.size() - 1);
    }
}
