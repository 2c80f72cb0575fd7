package dev.millrace.steps;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Failure;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The DuckDB database in which steps run their SQL. */
public interface Duck {
    /**
     * Rows within DuckDB's reach.
     *
     * @param sql to put after FROM: the rows in stored order, as the VARCHAR columns {@code c0}, {@code c1} and so on
     * @param files where they are on this machine
     */
    record Scan(String sql, List<Path> files, List<Column> columns, long rows) {}

    Scan scan(Dataset dataset);

    /** Runs a statement that is no query, and gives the number of rows that it inserted, changed or copied. */
    long execute(String statement);

    /** For small results: all the rows are held in memory. */
    List<List<@Nullable String>> rows(String select);

    /** A user's query, changed where DuckDB would round a parameter or drop a remainder. */
    String exact(String select);

    /** The columns of a query's result, with PostgreSQL's names for their types. */
    List<Column> describe(String select);

    /** Stores a query's rows, in its order and in the published spelling. */
    Dataset write(String select, List<String> headers);

    /** Whether DuckDB refused the SQL, rather than ran into a limit. */
    boolean refused(Failure failure);
}
