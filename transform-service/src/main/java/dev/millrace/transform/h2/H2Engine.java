package dev.millrace.transform.h2;

import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import dev.millrace.model.stage.Execution;
import dev.millrace.sql.SqlDialect;
import dev.millrace.store.RowWriter;
import dev.millrace.transform.child.ChildPool;
import dev.millrace.transform.child.ChildProgram;
import dev.millrace.transform.child.ChildSession;
import dev.millrace.transform.engine.LocalTable;
import dev.millrace.transform.engine.LocalTables;
import dev.millrace.transform.engine.PortableType;
import dev.millrace.transform.engine.QueryEngine;
import dev.millrace.transform.engine.Selection;
import dev.millrace.transform.limit.QueryLimits;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.h2.Driver;

/** Runs a query on H2, in a child process that reads the inputs' files in place. */
public final class H2Engine implements QueryEngine {
    /** Stands in for PostgreSQL's numeric without a precision. */
    static final int UNBOUNDED_PRECISION = 1000;

    private final ChildPool pool;
    private final LocalTables localTables;

    /** Takes a pool that runs {@link #program}. */
    public H2Engine(ChildPool pool, LocalTables localTables) {
        this.pool = pool;
        this.localTables = localTables;
    }

    public static ChildProgram program(QueryLimits limits) {
        return new ChildProgram(
                "h2",
                H2Guest.class,
                List.of(Driver.class, RowWriter.class, CsvWriter.class),
                List.of("-Xmx" + limits.memory(), "-Xms32m", "-XX:+UseSerialGC", "-Dh2.objectCache=false"),
                "h2 sorts and groups in memory, so use the engine duckdb or postgres, which spill to disk");
    }

    @Override
    public Dataset run(Selection selection, Execution execution) {
        try (ChildSession child = pool.open(execution)) {
            Stream<String> tables =
                    localTables.fetch(selection.sources(), child).stream().map(H2Engine::create);
            child.call(Stream.concat(Stream.of(H2Guest.SET_UP), tables).toArray(String[]::new));
            String limit = Long.toString(requireNonNullElse(selection.limit(), Long.MAX_VALUE));
            List<Column> columns = new ArrayList<>();
            Part part = child.take(selection.sizeCheck(), file -> {
                List<List<String>> reply = child.call(
                        H2Guest.SELECT,
                        H2Arithmetic.exact(selection.sql()),
                        file.toString(),
                        limit,
                        Boolean.toString(selection.holdsSecrets()));
                reply.stream().skip(1).forEach(column -> columns.add(new Column(column.get(0), column.get(1))));
                return Long.parseLong(reply.get(0).get(0));
            });
            return new Dataset(columns, List.of(part));
        }
    }

    @Override
    public boolean lacksType(Column column) {
        return PortableType.isLacking(column);
    }

    private static String create(LocalTable table) {
        return "CREATE TABLE %s (%s) ENGINE %s WITH %s"
                .formatted(
                        quote(table.name()),
                        table.columns().stream()
                                .map(column -> quote(column.name()) + " "
                                        + (table.isPadded(column) ? column.type() : type(column)))
                                .collect(Collectors.joining(", ")),
                        quote(MappedTable.Factory.class.getName()),
                        Stream.concat(
                                        Stream.of(table.rows()),
                                        table.files().stream().map(Path::getFileName))
                                .map(parameter -> quote(parameter.toString()))
                                .collect(Collectors.joining(", ")));
    }

    private static String type(Column column) {
        String type = PortableType.of(column);
        return type.equals(PortableType.UNBOUNDED_NUMBER) ? "numeric(" + UNBOUNDED_PRECISION + ",16)" : type;
    }

    private static String quote(String name) {
        return SqlDialect.H2.identifier(name);
    }
}
