package dev.millrace.sql;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.parameter.Value;
import dev.millrace.model.query.Query;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** A user's SQL that is known to be one query. Whether its syntax is right is for the engine to say. */
public final class SelectStatement {
    private final String sql;
    private final SqlDialect dialect;
    private final List<Node> nodes;
    private final List<TableScan.Mention> mentions;
    private final Renderer renderer;

    private SelectStatement(String sql, SqlDialect dialect, List<Node> nodes) {
        this.sql = sql;
        this.dialect = dialect;
        this.nodes = nodes;
        this.mentions = TableScan.mentions(nodes, dialect);
        this.renderer = new Renderer(sql, dialect, nodes, mentions);
    }

    public static SelectStatement of(Query query) {
        return parse(query.sql(), SqlDialect.of(query.engine()));
    }

    /** Fails with NOT_A_SELECT, or with SQL_SYNTAX if a quote, comment or bracket is left open. */
    public static SelectStatement parse(String sql, SqlDialect dialect) {
        List<List<Node>> statements = Nodes.split(Brackets.nest(sql, dialect), ";").stream()
                .filter(statement -> !statement.isEmpty())
                .toList();
        if (statements.isEmpty()) {
            throw new Failure(SqlError.NOT_A_SELECT, "The SQL is empty; write one SELECT");
        }
        if (statements.size() > 1) {
            throw notASelect(
                    sql, statements.get(1).get(0), "a second statement starts here; make it a query of its own");
        }
        List<Node> nodes = statements.get(0);
        List<Token> tokens = Nodes.tokens(nodes);
        Token first =
                tokens.stream().filter(token -> !token.is("(")).findFirst().orElseThrow();
        if (!Clauses.startsQuery(first, dialect)) {
            throw notASelect(sql, first, "a query starts with SELECT or WITH");
        }
        tokens.stream().filter(token -> token.is(";")).findFirst().ifPresent(semicolon -> {
            throw notASelect(sql, semicolon, "a semicolon ends the statement; remove it");
        });
        Writes.first(nodes).ifPresent(write -> {
            throw notASelect(sql, write, "a query only reads; name the table to write under output");
        });
        return new SelectStatement(sql, dialect, nodes);
    }

    public String sql() {
        return sql;
    }

    public SqlDialect dialect() {
        return dialect;
    }

    public List<TableScan.Mention> mentions() {
        return mentions;
    }

    public List<Node> nodes() {
        return nodes;
    }

    /** Each table once, in the order of first mention. */
    public List<TableReference> tables() {
        return mentions.stream().map(TableScan.Mention::reference).distinct().toList();
    }

    /** A name counts for every table, unless it follows the alias of another and a dot. */
    public ColumnUse columnsUsed(TableReference table) {
        Set<String> foreign = new HashSet<>();
        mentions.forEach(mention -> foreign.add(Nodes.foldedName(mention.alias())));
        mentions.stream()
                .filter(mention -> mention.reference().equals(table))
                .forEach(mention -> foreign.remove(Nodes.foldedName(mention.alias())));
        return ColumnScan.used(nodes, mentions, foreign);
    }

    /** Every word and quoted name, in lower case. */
    public Set<String> names() {
        return Nodes.tokens(nodes).stream()
                .map(Nodes::foldedName)
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public Set<String> placeholders() {
        return renderer.placeholders();
    }

    /** Fails if the outermost query has LIMIT or FETCH FIRST. */
    public void requireNoLimit() {
        List<Node> main = Clauses.main(nodes);
        for (int i = 0; i < main.size(); i++) {
            Node next = Nodes.at(main, i + 1);
            boolean fetch = main.get(i).is("fetch") && (next.is("first") || next.is("next"));
            if (main.get(i).is("limit") || fetch) {
                throw new Failure(
                        SqlError.TOP_LEVEL_LIMIT,
                        SqlError.place(sql, main.get(i).start())
                                + ": a limit on the whole query is usually left over from testing; if you mean it, set"
                                + " `limit:` on the query or wrap it, as in SELECT * FROM (SELECT ... LIMIT 10)");
            }
        }
    }

    /** Fails if the select list names a column twice. What {@code *} brings is only known when the query runs. */
    public void requireDistinctColumns() {
        Headers.requireDistinct(SelectItem.of(nodes).stream()
                .flatMap(item -> item.name().stream())
                .toList());
    }

    /**
     * The SQL to run over tables and columns that have {@link PhysicalNames}. It can be put in brackets as it is. It
     * holds the values of encrypted parameters, so it must not be logged.
     */
    public String render(KnownColumns columns, Parameters parameters) {
        List<String> inputNames = new ArrayList<>(columns.names());
        tables().forEach(table -> inputNames.add(table.isTypedDataset() ? table.dataset() : table.name()));
        return renderer.withPhysicalNames(inputNames, columns, parameters::value)
                .text();
    }

    /** The SQL for a parser to judge, with a stand-in for each parameter. */
    public Rendering sample() {
        return renderer.withPhysicalNames(names(), KnownColumns.NONE, name -> Value.of("1"));
    }

    /** The result's headers, given the names that the engine has for its columns. */
    public List<String> headers(List<String> labels, Collection<String> inputColumns) {
        return Headers.spell(sql, nodes, labels, inputColumns);
    }

    private static Failure notASelect(String sql, Node node, String problem) {
        return SqlError.NOT_A_SELECT.at(sql, node.start(), problem);
    }
}
