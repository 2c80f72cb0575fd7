package dev.millrace.sql;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the tables that a query reads. The names of WITH clauses, functions and any schema but {@code job} are none. */
public final class TableScan {
    private static final Set<String> BEFORE_TABLE = Set.of("lateral", "only");
    private static final Set<String> DESCRIPTIONS = Set.of("describe", "summarize");
    private static final Set<String> TABLE_STATEMENTS = Set.of("table", "pivot", "unpivot");
    private static final Set<String> NO_ALIAS =
            Set.of("on", "using", "join", "inner", "left", "right", "full", "cross", "natural", "tablesample");

    private static final Set<String> NO_ALIAS_TO_DUCKDB =
            Set.of("asof", "semi", "anti", "positional", "pivot", "unpivot");

    /**
     * @param table the last part of its name
     * @param alias the table's own node if it has none
     */
    public record Mention(TableReference reference, Node table, Node alias, boolean renamesColumns) {}

    private final SqlDialect dialect;
    private final List<Mention> mentions = new ArrayList<>();

    private TableScan(SqlDialect dialect) {
        this.dialect = dialect;
    }

    public static List<Mention> mentions(List<Node> query, SqlDialect dialect) {
        TableScan scan = new TableScan(dialect);
        scan.level(query, Set.of(), false);
        return List.copyOf(scan.mentions);
    }

    private void level(List<Node> nodes, Set<String> outerNames, boolean startsWithTable) {
        if (dialect == SqlDialect.DUCKDB && Nodes.at(nodes, 0).isAny(DESCRIPTIONS)) {
            level(nodes.subList(1, nodes.size()), outerNames, true);
            return;
        }
        Clauses.With with = Clauses.with(nodes);
        Set<String> names = new HashSet<>(outerNames);
        if (with.recursive()) {
            with.tables().forEach(table -> names.add(table.name()));
        }
        for (Clauses.CommonTable table : with.tables()) {
            level(table.body().nodes(), names, false);
            names.add(table.name());
        }
        clauses(with.main(), names, startsWithTable);
    }

    private void clauses(List<Node> nodes, Set<String> commonTables, boolean startsWithTable) {
        boolean inQuery = Clauses.startsQuery(Nodes.at(nodes, 0), dialect);
        boolean inFrom = startsWithTable && !inQuery;
        boolean expectsTable = inFrom;
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            if (node instanceof Group group) {
                // TRIM(FROM x) looks like one of DuckDB's queries that start with FROM.
                boolean trim = Nodes.at(nodes, i - 1).is("trim")
                        && Nodes.at(group.nodes(), 0).is("from");
                level(group.nodes().subList(trim ? 1 : 0, group.nodes().size()), commonTables, expectsTable);
                expectsTable = false;
            } else if (expectsTable) {
                expectsTable = precedesTable(nodes, i);
                if (!expectsTable) {
                    table(nodes, i, commonTables);
                }
            } else if (Clauses.isBoundary(nodes, i)) {
                inQuery |= !node.is("where") && !node.is("order");
                inFrom = false;
            } else if (inQuery && Clauses.isFrom(nodes, i)) {
                inFrom = true;
                expectsTable = true;
            } else {
                boolean statement = node.is("table") || (i == 0 && inQuery && node.isAny(TABLE_STATEMENTS));
                expectsTable = (statement && inQuery) || (inFrom && (node.is(",") || node.is("join")));
            }
        }
    }

    /** DuckDB also takes the alias first, as in {@code FROM h: hcp}. */
    private static boolean precedesTable(List<Node> nodes, int index) {
        Node node = nodes.get(index);
        Node next = Nodes.at(nodes, index + 1);
        return node.isAny(BEFORE_TABLE) || node.is(":") || next.is(":");
    }

    /** Whether {@code job.x} starts at the index. */
    public static boolean startsTypedDataset(List<? extends Node> nodes, int index) {
        return Nodes.foldedName(Nodes.at(nodes, index)).equals(TableReference.JOB)
                && !Nodes.at(nodes, index - 1).is(".")
                && Nodes.at(nodes, index + 1).is(".")
                && Nodes.at(nodes, index + 2).name() != null;
    }

    private void table(List<Node> nodes, int start, Set<String> commonTables) {
        boolean typed = startsTypedDataset(nodes, start);
        int index = typed ? start + 2 : start;
        Node table = nodes.get(index);
        Node next = Nodes.at(nodes, index + 1);
        boolean function = next instanceof Group || (table.is("rows") && next.is("from"));
        boolean builtIn = table.is("values") || (dialect == SqlDialect.H2 && table.is("dual"));
        if (table.name() == null
                || function
                || builtIn
                || next.is(".")
                || (!typed && commonTables.contains(Nodes.foldedName(table)))) {
            return;
        }
        String name = Nodes.foldedName(table);
        TableReference reference = typed ? TableReference.ofDataset(name) : new TableReference(name);
        if (Nodes.at(nodes, start - 1).is(":")) {
            mentions.add(new Mention(reference, table, Nodes.at(nodes, start - 2), false));
            return;
        }
        int aliasAt = next.is("as") ? index + 2 : index + 1;
        Node alias = Nodes.at(nodes, aliasAt);
        boolean aliased = isAlias(nodes, aliasAt, dialect);
        mentions.add(new Mention(
                reference, table, aliased ? alias : table, aliased && Nodes.at(nodes, aliasAt + 1) instanceof Group));
    }

    /** Whether the node at the index, which follows a table, is its alias. */
    public static boolean isAlias(List<Node> nodes, int index, SqlDialect dialect) {
        Node node = Nodes.at(nodes, index);
        return node.name() != null
                && !node.isAny(NO_ALIAS)
                && !(dialect == SqlDialect.DUCKDB && node.isAny(NO_ALIAS_TO_DUCKDB))
                && !(dialect != SqlDialect.POSTGRES && node.is("qualify"))
                && !Clauses.isBoundary(nodes, index);
    }
}
