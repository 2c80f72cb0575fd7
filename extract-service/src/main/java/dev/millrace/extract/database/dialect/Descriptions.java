package dev.millrace.extract.database.dialect;

import static java.util.Objects.requireNonNull;

import dev.millrace.extract.database.SourceColumn;
import dev.millrace.extract.database.SourceTable;
import dev.millrace.sql.SqlDialect;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Gathers tables from a catalog that has a row for each column. */
final class Descriptions {
    private final SqlDialect syntax;
    private final Map<List<String>, Draft> drafts = new LinkedHashMap<>();
    private @Nullable Draft current;

    private record Draft(SourceTable table, List<SourceColumn> columns, SortedMap<Integer, String> key) {}

    Descriptions(SqlDialect syntax) {
        this.syntax = syntax;
    }

    /** Names the table that the next columns belong to. */
    void table(
            String schema,
            String name,
            boolean inDefaultSchema,
            SourceTable.Form form,
            boolean lockable,
            long bytes,
            boolean hidesRows) {
        String sql = syntax.identifier(schema) + "." + syntax.identifier(name);
        current = drafts.computeIfAbsent(
                List.of(schema, name),
                unused -> new Draft(
                        new SourceTable(
                                schema,
                                name,
                                sql,
                                inDefaultSchema,
                                form,
                                lockable,
                                bytes,
                                hidesRows,
                                List.of(),
                                List.of()),
                        new ArrayList<>(),
                        new TreeMap<>()));
    }

    /** Goes back to a table that was named before, and tells whether there is one. */
    boolean resume(String schema, String name) {
        current = drafts.get(List.of(schema, name));
        return current != null;
    }

    void column(
            String name, UnaryOperator<String> spelling, String type, boolean generated, @Nullable String collation) {
        Draft draft = requireNonNull(current);
        String sql = syntax.identifier(draft.table().name()) + "." + syntax.identifier(name);
        draft.columns().add(new SourceColumn(name, sql, spelling.apply(sql), type, generated, collation));
    }

    /** @param position in the primary key, from 1; 0 for a column outside it */
    void keyPosition(String column, int position) {
        if (position > 0) {
            requireNonNull(current).key().put(position, column);
        }
    }

    List<SourceTable> all() {
        return drafts.values().stream()
                .filter(draft -> !draft.columns().isEmpty())
                .map(draft -> {
                    SourceTable table = draft.table();
                    return new SourceTable(
                            table.schema(),
                            table.name(),
                            table.sql(),
                            table.inDefaultSchema(),
                            table.form(),
                            table.lockable(),
                            table.bytes(),
                            table.hidesRows(),
                            List.copyOf(draft.columns()),
                            List.copyOf(draft.key().values()));
                })
                .toList();
    }
}
