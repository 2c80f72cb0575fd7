package dev.millrace.sql.rank;

import dev.millrace.model.dataset.Column;
import dev.millrace.sql.Cases;
import dev.millrace.sql.Expression;
import dev.millrace.sql.Node;
import dev.millrace.sql.PhysicalNames;
import dev.millrace.sql.SelectStatement;
import dev.millrace.sql.SqlDialect;
import dev.millrace.sql.SqlError;
import dev.millrace.sql.TableReference;
import dev.millrace.sql.TableScan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Keeps a query from ranking as text what is no text in its table: a number of {@code x__csv}, or a value of a type that
 * the engine lacks. Checking fails with COMPARED_AS_TEXT where that would change the result.
 */
public final class TextRanking {
    private final SelectStatement statement;
    private final Rows result;

    private TextRanking(SelectStatement statement, Rows result) {
        this.statement = statement;
        this.result = result;
    }

    /**
     * @param columns of each table that the query reads, with the types that they have there
     * @param lacksType whether the engine holds a column as text for want of its type
     * @param limited whether only the first rows of the result are kept
     */
    public static TextRanking check(
            SelectStatement statement,
            Function<TableReference, List<Column>> columns,
            Predicate<Column> lacksType,
            boolean limited) {
        Map<Node, Rows> tables = new HashMap<>();
        for (TableScan.Mention mention : statement.mentions()) {
            TableReference table = mention.reference();
            tables.put(
                    mention.table(),
                    rows(columns.apply(table), column -> Disguise.of(table, column, lacksType.test(column))));
        }
        QueryWalk walk = new QueryWalk(statement.sql(), statement.dialect(), tables);
        Rows result = walk.query(Cases.nested(statement.nodes()), new Scope(null), limited);
        return new TextRanking(SelectStatement.parse(walk.edits().apply(), statement.dialect()), result);
    }

    /** Checks an expression of a rule, to which every column is text. Gives whether its value is a number as text. */
    public static boolean check(Expression expression, List<Column> columns) {
        QueryWalk walk = new QueryWalk(expression.text(), SqlDialect.DUCKDB, Map.of());
        Scope scope = new Scope(null);
        scope.addColumns(rows(columns, Disguise::inRule));
        List<Node> nodes = Cases.nested(expression.nodes());
        new Comparisons(walk, scope).check(nodes);
        if (!walk.edits().isEmpty()) {
            throw SqlError.COMPARED_AS_TEXT.at(
                    expression.text(),
                    nodes.get(0).start(),
                    "its ORDER BY would sort numbers as text, since every column is text to a rule; CAST the column");
        }
        return new Values(walk, scope).disguise(nodes).isPresent();
    }

    /** The query to run: each order that only sorts, sorts numbers by value. */
    public SelectStatement statement() {
        return statement;
    }

    /** The result's columns, in which one that only passed through the engine as text is known for what it is. */
    public List<Column> reveal(List<Column> columns) {
        return IntStream.range(0, columns.size())
                .mapToObj(index -> {
                    Column column = columns.get(index);
                    return (result.complete() ? result.at(index) : result.find(PhysicalNames.fold(column.name())))
                            .flatMap(Field::disguise)
                            .filter(disguise -> column.type().equals("text"))
                            .map(disguise -> disguise.reveal(column))
                            .orElse(column);
                })
                .toList();
    }

    private static Rows rows(List<Column> columns, Function<Column, Optional<Disguise>> disguise) {
        return new Rows(
                columns.stream()
                        .map(column -> Field.of(column, disguise.apply(column)))
                        .toList(),
                true);
    }
}
