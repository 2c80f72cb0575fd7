package dev.millrace.sql.rank;

import dev.millrace.sql.Node;
import dev.millrace.sql.Nodes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The names that one SELECT can use. It fills up as the query is read. */
final class Scope {
    private final @Nullable Scope outer;
    private final Map<String, Rows> commonTables = new HashMap<>();
    private final Map<String, Rows> tables = new HashMap<>();
    private Rows columns = Rows.NONE;

    Scope(@Nullable Scope outer) {
        this.outer = outer;
    }

    void define(String commonTable, Rows rows) {
        commonTables.put(commonTable, rows);
    }

    Optional<Rows> commonTable(String name) {
        return Optional.ofNullable(commonTables.get(name)).or(() -> outer().flatMap(scope -> scope.commonTable(name)));
    }

    void addTable(String alias, Rows rows) {
        tables.put(alias, rows);
        addColumns(rows);
    }

    /** Columns that were added earlier win over these. */
    void addColumns(Rows rows) {
        columns = columns.and(rows);
    }

    Rows columns() {
        return columns;
    }

    Optional<Rows> table(String alias) {
        return Optional.ofNullable(tables.get(alias)).or(() -> outer().flatMap(scope -> scope.table(alias)));
    }

    /** The column that the nodes name, if they are a name and no more. */
    Optional<Field> column(List<Node> nodes) {
        int last = nodes.size() - 1;
        if (last < 0 || nodes.get(0).name() == null || Nodes.endOfName(nodes, 0) != last) {
            return Optional.empty();
        }
        String name = Nodes.foldedName(nodes.get(last));
        return last == 0
                ? column(name)
                : table(Nodes.foldedName(nodes.get(last - 2))).flatMap(rows -> rows.find(name));
    }

    private Optional<Field> column(String name) {
        return columns.find(name)
                .or(() -> outer().filter(scope -> columns.complete()).flatMap(scope -> scope.column(name)));
    }

    private Optional<Scope> outer() {
        return Optional.ofNullable(outer);
    }
}
