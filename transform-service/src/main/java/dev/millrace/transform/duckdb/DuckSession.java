package dev.millrace.transform.duckdb;

import static java.util.Objects.requireNonNull;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import dev.millrace.model.failure.Failure;
import dev.millrace.sql.duckdb.DuckErrors;
import dev.millrace.sql.duckdb.DuckNumbers;
import dev.millrace.sql.duckdb.DuckSql;
import dev.millrace.sql.duckdb.DuckTypes;
import dev.millrace.steps.Duck;
import dev.millrace.transform.TransformError;
import dev.millrace.transform.child.ChildProgram;
import dev.millrace.transform.child.ChildSession;
import dev.millrace.transform.engine.LocalTable;
import dev.millrace.transform.engine.LocalTables;
import dev.millrace.transform.engine.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/**
 * An empty DuckDB database in a warm child process. It reaches no file but those it is given, and no network. SQL that
 * DuckDB refuses fails with {@link TransformError#QUERY_FAILED} and DuckDB's reason.
 */
public final class DuckSession implements Duck, AutoCloseable {
    public static final ChildProgram PROGRAM = new ChildProgram(
            "duckdb",
            DuckGuest.class,
            List.of(DuckDBDriver.class),
            List.of("-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"),
            "DuckDB spills joins, groups and sorts, but not lists, string_agg or pivots: make those smaller");

    private static final long ROWS_PER_EMPTY_FILE = 50_000;
    private static final long MOST_EMPTY_FILES = 2_000;

    private final ChildSession child;

    /** Takes a session of a pool that runs {@link #PROGRAM}. */
    public DuckSession(ChildSession child) {
        this.child = child;
    }

    @Override
    public Scan scan(Dataset dataset) {
        List<Path> files = child.give(dataset);
        return new Scan(
                scan(files, dataset.rows(), dataset.columns().size()), files, dataset.columns(), dataset.rows());
    }

    /** A table of the reporting database comes straight to the child, past the store. */
    public Scan scan(Source source, LocalTables localTables) {
        LocalTable table = localTables.fetch(List.of(source), child).get(0);
        return new Scan(
                scan(table.files(), table.rows(), table.columns().size()),
                table.files(),
                source.columns(),
                table.rows());
    }

    String scan(List<Path> files, long rows, int columns) {
        return ScanSizes.of(files, rows, columns).sql(files, columns, child::newInput);
    }

    /**
     * The same rows for a join. DuckDB's planner takes every file for 42 rows, and would build hash tables on the wrong
     * side, so empty files are added in proportion. They get a scan of their own, since one of many files reads each on a
     * single thread.
     */
    String weighted(String scan, long rows, int columns) {
        int count = (int) Math.min(MOST_EMPTY_FILES, rows / ROWS_PER_EMPTY_FILE);
        if (count == 0) {
            return scan;
        }
        Path empty = Uncheck.get(() -> Files.createFile(child.newInput()));
        return "(FROM %s UNION ALL FROM %s)"
                .formatted(
                        scan,
                        ScanSizes.small(columns).sql(Collections.nCopies(count, empty), columns, child::newInput));
    }

    @Override
    public long execute(String statement) {
        return Long.parseLong(rows(statement).get(0).get(0));
    }

    @Override
    public List<List<@Nullable String>> rows(String select) {
        DuckGuard.checkFunctions(select);
        try {
            return child.call(select);
        } catch (Failure failure) {
            throw DuckErrors.isOfTheDisk(failure.getMessage()) ? DuckErrors.ofTheDisk(failure.getMessage()) : failure;
        }
    }

    @Override
    public List<Column> describe(String select) {
        return toPostgres(duckColumns(select));
    }

    @Override
    public Dataset write(String select, List<String> headers) {
        return write(select, null, bytes -> {}).named(headers);
    }

    @Override
    public String exact(String select) {
        // The guard does not look into the string in which the query is handed over for its plan.
        DuckGuard.checkSingle(select);
        DuckGuard.checkFunctions(select);
        return DuckNumbers.exact(select, this::rows);
    }

    /** The columns bear DuckDB's labels. */
    Dataset write(String select, @Nullable Long limit, LongConsumer sizeCheck) {
        List<Column> columns = duckColumns(select);
        int count = columns.size();
        String texts = """
                SELECT %s FROM (%s
                ) AS result(%s)%s""".formatted(
                        list(count, at -> DuckSql.text("c" + at, columns.get(at).type()) + " AS t" + at),
                        select,
                        list(count, at -> "c" + at),
                        limit == null ? "" : " LIMIT " + limit);
        Part part = child.take(sizeCheck, file -> execute(DuckSql.copy(texts, count, file)));
        return new Dataset(toPostgres(columns), List.of(part));
    }

    private List<Column> duckColumns(String select) {
        DuckGuard.checkSingle(select);
        return rows("DESCRIBE (" + select + "\n)").stream()
                .map(row -> new Column(requireNonNull(row.get(0)), requireNonNull(row.get(1))))
                .toList();
    }

    private static List<Column> toPostgres(List<Column> columns) {
        return columns.stream()
                .map(column -> new Column(column.name(), DuckTypes.toPostgres(column.type())))
                .toList();
    }

    static String list(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(", "));
    }

    @Override
    public boolean refused(Failure failure) {
        return failure.code() == TransformError.QUERY_FAILED;
    }

    @Override
    public void close() {
        child.close();
    }
}
