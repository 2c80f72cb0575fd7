package dev.millrace.transform.duckdb;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Execution;
import dev.millrace.sql.duckdb.DuckErrors;
import dev.millrace.sql.duckdb.DuckSql;
import dev.millrace.transform.child.ChildPool;
import dev.millrace.transform.child.ChildSession;
import dev.millrace.transform.engine.LocalTable;
import dev.millrace.transform.engine.LocalTables;
import dev.millrace.transform.engine.QueryEngine;
import dev.millrace.transform.engine.Selection;
import java.util.List;

/** Runs a query on DuckDB, over views on the inputs' files. */
public final class DuckEngine implements QueryEngine {

    private final ChildPool pool;
    private final LocalTables localTables;

    /** Takes a pool that runs {@link DuckSession#PROGRAM}. */
    public DuckEngine(ChildPool pool, LocalTables localTables) {
        this.pool = pool;
        this.localTables = localTables;
    }

    @Override
    public Dataset run(Selection selection, Execution execution) {
        ChildSession child = pool.open(execution);
        try (DuckSession duck = new DuckSession(child)) {
            for (LocalTable table : localTables.fetch(selection.sources(), child)) {
                List<Column> columns = table.columns();
                String scan = duck.scan(table.files(), table.rows(), columns.size());
                String typed = new DuckColumns(duck, scan, table).selectList();
                String rows = selection.sources().size() > 1 ? duck.weighted(scan, table.rows(), columns.size()) : scan;
                duck.execute(
                        "CREATE VIEW %s AS SELECT %s FROM %s".formatted(DuckSql.identifier(table.name()), typed, rows));
            }
            try {
                return duck.write(duck.exact(selection.sql()), selection.limit(), selection.sizeCheck());
            } catch (Failure failure) {
                throw selection.holdsSecrets() && duck.refused(failure) ? DuckErrors.withoutValues(failure) : failure;
            }
        }
    }

    @Override
    public boolean lacksType(Column column) {
        return DuckColumns.lacksType(column);
    }
}
