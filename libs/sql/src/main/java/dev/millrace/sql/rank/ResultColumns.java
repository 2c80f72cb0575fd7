package dev.millrace.sql.rank;

import dev.millrace.model.dataset.Column;
import dev.millrace.sql.Cases;
import dev.millrace.sql.Node;
import dev.millrace.sql.PhysicalNames;
import dev.millrace.sql.SelectStatement;
import dev.millrace.sql.TableReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The columns of a query's result, as far as they show before it runs.
 *
 * @param names in lower case
 * @param complete false if there may be others
 */
public record ResultColumns(List<String> names, boolean complete) {
    public static final ResultColumns UNKNOWN = new ResultColumns(List.of(), false);

    public static ResultColumns of(SelectStatement statement, Function<TableReference, ResultColumns> tables) {
        Map<Node, Rows> known = new HashMap<>();
        statement
                .mentions()
                .forEach(mention -> known.put(
                        mention.table(), tables.apply(mention.reference()).rows()));
        Rows result = new QueryWalk(statement.sql(), statement.dialect(), known)
                .query(Cases.nested(statement.nodes()), new Scope(null), false);
        List<String> names = result.fields().stream()
                .map(Field::name)
                .filter(name -> !name.isEmpty())
                .toList();
        return new ResultColumns(
                names, result.complete() && names.size() == result.fields().size());
    }

    public static ResultColumns named(List<String> names, boolean complete) {
        return new ResultColumns(names.stream().map(PhysicalNames::fold).toList(), complete);
    }

    public boolean lacks(String column) {
        return complete && !names.contains(PhysicalNames.fold(column));
    }

    private Rows rows() {
        return new Rows(
                names.stream()
                        .map(name -> Field.of(Column.text(name), Optional.empty()))
                        .toList(),
                complete);
    }
}
