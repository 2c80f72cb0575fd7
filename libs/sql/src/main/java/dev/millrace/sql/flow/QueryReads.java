package dev.millrace.sql.flow;

import dev.millrace.model.query.Query;
import dev.millrace.sql.ColumnUse;
import dev.millrace.sql.SelectStatement;
import dev.millrace.sql.TableReference;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What a query reads, apart from the streams under its {@code inputs}.
 *
 * @param datasets those of its job, in lower case, whether as {@code job.x} or as {@code x__csv}
 * @param tables lookup, custom and reporting tables, each with its suffix
 */
public record QueryReads(List<String> datasets, List<String> tables, SelectStatement statement) {
    public static QueryReads of(Query query) {
        SelectStatement statement = SelectStatement.of(query);
        Set<String> datasets = new LinkedHashSet<>();
        List<String> tables = new ArrayList<>();
        for (TableReference table : statement.tables()) {
            if (table.kind() != TableReference.Kind.DATASET) {
                tables.add(table.name());
            } else if (query.inputs().stream().noneMatch(input -> table.isDataset(input.as()))) {
                datasets.add(table.dataset());
            }
        }
        return new QueryReads(List.copyOf(datasets), List.copyOf(tables), statement);
    }

    public ColumnUse columnsOf(String dataset) {
        return statement.tables().stream()
                .filter(table -> table.isDataset(dataset))
                .map(statement::columnsUsed)
                .reduce(ColumnUse.NONE, ColumnUse::and);
    }
}
