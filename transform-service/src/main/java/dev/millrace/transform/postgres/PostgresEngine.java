package dev.millrace.transform.postgres;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Parallel;
import dev.millrace.reporting.Jdbc;
import dev.millrace.reporting.sandbox.Sandbox;
import dev.millrace.reporting.sandbox.SandboxLimits;
import dev.millrace.reporting.sandbox.Sandboxes;
import dev.millrace.sql.SelectStatement;
import dev.millrace.sql.SqlDialect;
import dev.millrace.store.Datasets;
import dev.millrace.transform.TransformError;
import dev.millrace.transform.engine.PortableType;
import dev.millrace.transform.engine.QueryEngine;
import dev.millrace.transform.engine.Selection;
import dev.millrace.transform.engine.Source;
import dev.millrace.transform.limit.QueryLimits;
import dev.millrace.transform.limit.Watch;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.output.ProxyOutputStream;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Runs a query in a sandbox of the reporting database. Rows go in and out as COPY bytes. */
public final class PostgresEngine implements QueryEngine {
    private static final int LOADS_AT_ONCE = 4;
    /** From here on, one nested loop over an input that has no index costs more than any hash join. */
    private static final long MANY_ROWS = 10_000;

    /** A full disk, or a full {@code /dev/shm}, where the processes of a parallel join share their hash tables. */
    private static final String NO_SPACE = "53100";

    /** With these, the order in which rows come can show in more than the order of the result. */
    private static final Pattern SEES_ORDER = Pattern.compile("union|over|limit|fetch|distinct|.*_agg|xmlagg");

    private final Sandboxes sandboxes;
    private final Datasets datasets;
    private final QueryLimits limits;

    public PostgresEngine(Sandboxes sandboxes, Datasets datasets, QueryLimits limits) {
        this.sandboxes = sandboxes;
        this.datasets = datasets;
        this.limits = limits;
    }

    /** PostgreSQL has no limit for a whole query, so each of its sorts and hash tables gets a share, and the rest is watched. */
    public static SandboxLimits sandboxLimits(QueryLimits limits) {
        return new SandboxLimits(limits.time(), limits.memory() / 8, limits.disk());
    }

    @Override
    public Dataset run(Selection selection, Execution execution) {
        AtomicLong written = new AtomicLong();
        String key = execution.newKey("rows.csv");
        try (Sandbox sandbox = sandboxes.claim();
                Watch watch = new Watch(
                        execution,
                        limits,
                        () -> {
                            checkSize(selection, key, written.get());
                            if (sandbox.fillsDisk(limits.reserve())) {
                                throw limits.outOfRoom("the reporting database's");
                            }
                            checkMemory(sandbox);
                        },
                        sandbox::abort)) {
            try {
                Parallel.map(selection.sources(), LOADS_AT_ONCE, source -> give(source, sandbox));
                Transport transport =
                        selection.holdsSecrets() ? UnloggedQuery.in(sandbox) : new Transport.Direct(sandbox.reader());
                try {
                    return select(selection, sandbox.reader(), transport, key, written);
                } catch (Failure e) {
                    if (!(e.getCause() instanceof SQLException cause && NO_SPACE.equals(cause.getSQLState()))) {
                        throw e;
                    }
                    execution.log(
                            "The server ran out of space, perhaps of shared memory; running the query again in one process");
                    sandbox.reader().rollback();
                    Jdbc.update(sandbox.reader(), "SET LOCAL max_parallel_workers_per_gather = 0");
                    return select(selection, sandbox.reader(), transport, key, written);
                }
            } catch (SQLException | Failure e) {
                watch.check();
                throw e instanceof SQLException refusal ? explain(refusal) : Failure.of(e);
            }
        }
    }

    @Override
    public boolean lacksType(Column column) {
        return false;
    }

    private Dataset select(Selection selection, Connection reader, Transport transport, String key, AtomicLong written)
            throws SQLException {
        written.set(0);
        steerPlanner(selection, reader);
        List<Column> columns = transport.columns("SELECT * FROM (" + selection.sql() + "\n) AS result LIMIT 0");
        Part part = datasets.writePart(key, out -> {
            OutputStream counted = new ProxyOutputStream(out) {
                @Override
                protected void afterWrite(int bytes) {
                    written.addAndGet(bytes);
                }
            };
            long rows = copy(selection, columns, transport, counted);
            checkSize(selection, key, written.get());
            return rows;
        });
        return new Dataset(columns, List.of(part));
    }

    private Source give(Source source, Sandbox sandbox) throws IOException {
        try {
            if (source instanceof Source.Reported table) {
                sandbox.expose(table.version(), table.masked());
            } else if (source instanceof Source.Stored stored) {
                try (InputStream rows = datasets.open(stored.dataset().parts())) {
                    sandbox.load(stored.name(), stored.columns(), rows);
                }
            }
            return source;
        } catch (SQLException e) {
            if (e instanceof PSQLException own
                    && own.getServerErrorMessage() != null
                    && String.valueOf(e.getSQLState()).startsWith("22")) {
                throw misfit(source, String.valueOf(own.getServerErrorMessage().getWhere()));
            }
            throw explain(e);
        }
    }

    /** @param context the server's, which names the column before a colon and its value */
    private static Failure misfit(Source source, String context) {
        String column = source.physicalColumns().stream()
                .map(Column::name)
                .filter(name -> context.contains(" " + name + ": "))
                .findFirst()
                .orElse("?");
        return new Failure(TransformError.QUERY_FAILED, PortableType.MISFIT.formatted(source.name(), column));
    }

    private static void steerPlanner(Selection selection, Connection reader) throws SQLException {
        if (selection.sources().stream()
                .anyMatch(source -> source instanceof Source.Stored stored
                        && stored.dataset().rows() >= MANY_ROWS)) {
            // It guesses that a filter with a CAST leaves very few rows, and would then loop over a whole input for
            // each.
            Jdbc.update(reader, "SET LOCAL enable_nestloop = off");
            // It overrates the cost of passing rows between processes, and so runs most large joins in one.
            Set<String> words =
                    SelectStatement.parse(selection.sql(), SqlDialect.POSTGRES).names();
            if (words.contains("join") && words.stream().noneMatch(SEES_ORDER.asMatchPredicate())) {
                Jdbc.update(reader, "SET LOCAL parallel_tuple_cost = 0.001");
            }
        }
    }

    private long copy(Selection selection, List<Column> columns, Transport transport, OutputStream out)
            throws IOException {
        List<String> names = IntStream.range(0, columns.size())
                .mapToObj(index -> "c" + index)
                .toList();
        // COPY would spell a boolean as t or f.
        List<String> values = IntStream.range(0, columns.size())
                .mapToObj(index -> names.get(index) + (columns.get(index).type().equals("boolean") ? "::text" : ""))
                .toList();
        String rest = "FROM (%s\n) AS result (%s) LIMIT %s"
                .formatted(selection.sql(), String.join(", ", names), Objects.toString(selection.limit(), "ALL"));
        try {
            return transport.copy(values, rest, out);
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    private void checkSize(Selection selection, String key, long bytes) {
        selection.sizeCheck().accept(bytes);
        limits.checkDisk(bytes, datasets.store().localFile(key));
    }

    /** The margin is for a plan with many hash tables, each of which keeps to its share. */
    private void checkMemory(Sandbox sandbox) {
        if (sandbox.memoryInUse() > 2 * limits.memory()) {
            throw limits.outOfMemory(
                    "PostgreSQL spills joins, groups and sorts, but not array_agg, string_agg or json_agg: make those smaller");
        }
    }

    private Failure explain(SQLException e) {
        ServerErrorMessage error = e instanceof PSQLException own ? own.getServerErrorMessage() : null;
        String state = String.valueOf(e.getSQLState());
        if (state.equals("57014")) {
            return limits.outOfTime();
        } else if (state.equals("53400")) {
            return limits.outOfDisk();
        } else if (state.equals("53200")) {
            return new Failure(
                    TransformError.MEMORY_LIMIT,
                    "It needed more memory than the reporting database's server has; make its arrays and strings smaller");
        } else if (error == null || state.matches("(08(?!P01)|40|53|57|58|3F).*")) {
            return Jdbc.failure(e);
        }
        return new Failure(
                state.equals("42703") ? CommonError.UNKNOWN_COLUMN : TransformError.QUERY_FAILED,
                Stream.of(error.getMessage(), error.getDetail(), error.getHint())
                        .filter(Objects::nonNull)
                        .collect(Collectors.joining("\n")));
    }
}
