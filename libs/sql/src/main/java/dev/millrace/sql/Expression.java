package dev.millrace.sql;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.parameter.Value;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A filter or a rule that is known to be one expression: in brackets, it can't reach the statement around it. */
public final class Expression {
    private final String text;
    private final List<Node> nodes;
    private final SqlDialect dialect;
    private final Renderer renderer;

    private Expression(String text, SqlDialect dialect, List<Node> nodes) {
        this.text = text;
        this.nodes = nodes;
        this.dialect = dialect;
        this.renderer = new Renderer(text, dialect, nodes, List.of());
    }

    /** Fails with NOT_AN_EXPRESSION, or with SQL_SYNTAX if a quote, comment or bracket is left open. */
    public static Expression parse(String text, SqlDialect dialect) {
        List<Node> nodes = Brackets.nest(text, dialect);
        if (nodes.isEmpty()) {
            throw new Failure(SqlError.NOT_AN_EXPRESSION, "The expression is empty; write one, such as country = 'US'");
        }
        Stream<Node> clauses = IntStream.range(0, nodes.size())
                .filter(i -> nodes.get(i).is(",") || Clauses.isBoundary(nodes, i) || Clauses.isFrom(nodes, i))
                .mapToObj(nodes::get);
        Stream<Token> semicolons = Nodes.tokens(nodes).stream().filter(token -> token.is(";"));
        Stream.concat(semicolons, clauses)
                .findFirst()
                .or(() -> Writes.first(nodes))
                .ifPresent(node -> {
                    throw new Failure(
                            SqlError.NOT_AN_EXPRESSION,
                            "%s: '%s' can't be part of an expression; write just one, and quote a column of that name"
                                    .formatted(
                                            SqlError.place(text, node.start()),
                                            text.substring(node.start(), node.end())));
                });
        return new Expression(text, dialect, nodes);
    }

    public String text() {
        return text;
    }

    public List<Node> nodes() {
        return nodes;
    }

    public ColumnUse columnsUsed() {
        return ColumnScan.used(nodes, TableScan.mentions(nodes, dialect), Set.of());
    }

    /** With a stand-in for each value, for an engine's parser to judge. */
    public Rendering sample() {
        return renderer.withNamesAsWritten(name -> Value.of("1"));
    }

    /** In brackets, with values bound and names as written. */
    public String render(Parameters parameters) {
        return "(" + renderer.withNamesAsWritten(parameters::value).text() + ")";
    }

    /** In brackets, with values bound, over columns that have {@link PhysicalNames}. */
    public String render(Collection<String> columns, Parameters parameters) {
        return "("
                + renderer.withPhysicalNames(columns, KnownColumns.NONE, parameters::value)
                        .text() + ")";
    }
}
