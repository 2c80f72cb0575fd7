package dev.millrace.transform;

import static java.util.Objects.requireNonNull;

import dev.millrace.model.query.Engine;
import dev.millrace.model.stage.Execution;
import dev.millrace.reporting.Reporting;
import dev.millrace.reporting.sandbox.Sandboxes;
import dev.millrace.store.Datasets;
import dev.millrace.transform.child.ChildPool;
import dev.millrace.transform.duckdb.DuckEngine;
import dev.millrace.transform.duckdb.DuckSession;
import dev.millrace.transform.engine.LocalTables;
import dev.millrace.transform.engine.QueryEngine;
import dev.millrace.transform.h2.H2Engine;
import dev.millrace.transform.limit.QueryLimits;
import dev.millrace.transform.postgres.PostgresEngine;
import java.nio.file.Path;
import java.util.Map;

/** The three engines, and the processes and logins that they keep warm. */
public final class Engines implements AutoCloseable {
    private final Sandboxes sandboxes;
    private final ChildPool h2Children;
    private final ChildPool duckChildren;
    private final Map<Engine, QueryEngine> engines;

    public Engines(Reporting reporting, Datasets datasets, QueryLimits limits, Path scratch) {
        sandboxes = new Sandboxes(reporting, PostgresEngine.sandboxLimits(limits));
        h2Children = new ChildPool(H2Engine.program(limits), limits, datasets, scratch);
        duckChildren = new ChildPool(DuckSession.PROGRAM, limits, datasets, scratch);
        LocalTables localTables = new LocalTables(reporting);
        engines = Map.of(
                Engine.POSTGRES, new PostgresEngine(sandboxes, datasets, limits),
                Engine.H2, new H2Engine(h2Children, localTables),
                Engine.DUCKDB, new DuckEngine(duckChildren, localTables));
    }

    void warmUp() {
        sandboxes.warmUp();
        h2Children.warmUp();
        duckChildren.warmUp();
    }

    public QueryEngine get(Engine engine) {
        return requireNonNull(engines.get(engine));
    }

    public DuckSession openDuck(Execution execution) {
        return new DuckSession(duckChildren.open(execution));
    }

    @Override
    public void close() {
        h2Children.close();
        duckChildren.close();
        sandboxes.close();
    }
}
