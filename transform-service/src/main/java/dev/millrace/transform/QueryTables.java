package dev.millrace.transform;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.query.Input;
import dev.millrace.model.query.Query;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.sql.ColumnUse;
import dev.millrace.sql.KnownColumns;
import dev.millrace.sql.SelectStatement;
import dev.millrace.sql.TableReference;
import dev.millrace.transform.duckdb.DuckSession;
import dev.millrace.transform.engine.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** The tables that one query reads: as its engine gets them, and with the types that they have in truth. */
final class QueryTables {
    private final List<Source> sources = new ArrayList<>();
    private final Map<TableReference, List<Column>> columns = new HashMap<>();

    QueryTables(Query query, SelectStatement statement, StageRequest request, Supplier<DuckSession> sessions) {
        JobTables job = new JobTables(request);
        for (TableReference table : statement.tables()) {
            ColumnUse used = statement.columnsUsed(table);
            if (table.kind() != TableReference.Kind.DATASET) {
                Source source = job.table(table.name(), !query.unmasked(), used);
                sources.add(source);
                // What is stored keeps no memory of its numbers, so neither does what an earlier step is about to
                // store.
                columns.put(
                        table,
                        source.columns().stream()
                                .map(column -> new Column(column.name(), column.type()))
                                .toList());
                continue;
            }
            Optional<Input> input = query.inputs().stream()
                    .filter(each -> table.isDataset(each.as()))
                    .findFirst();
            Dataset dataset = input.isPresent()
                    ? StreamInputs.read(input.get(), request.bindings(), used, sessions)
                    : job.dataset(table.dataset());
            sources.add(Source.Stored.of(table.name(), dataset, table.isTypedDataset() ? used : ColumnUse.NONE));
            columns.put(table, dataset.columns());
        }
    }

    List<Source> sources() {
        return sources;
    }

    List<Column> columnsOf(TableReference table) {
        return Objects.requireNonNull(columns.get(table));
    }

    KnownColumns known() {
        return new KnownColumns(
                sources.stream().flatMap(source -> source.columns().stream()).toList());
    }
}
