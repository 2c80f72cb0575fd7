package dev.millrace.transform.postgres;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.failure.Failure;
import dev.millrace.reporting.Jdbc;
import dev.millrace.transform.TransformError;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.Field;
import org.postgresql.core.NativeQuery;
import org.postgresql.core.Query;
import org.postgresql.core.QueryExecutor;
import org.postgresql.core.ResultCursor;
import org.postgresql.core.ResultHandlerBase;
import org.postgresql.core.SqlCommand;
import org.postgresql.core.Tuple;

/** Asks the server for the labels and types of a query's columns. */
final class ResultColumns extends ResultHandlerBase {
    private static final String TYPE_NAMES = """
            SELECT format_type(type, modifier)
            FROM unnest(?::text[]::oid[], ?::text[]::integer[]) WITH ORDINALITY AS columns (type, modifier, place) ORDER BY place""";

    private List<Field> fields = List.of();

    private ResultColumns() {}

    /**
     * A JDBC statement would split the text at semicolons and run each piece. Sent whole, a second statement is refused by
     * the server's own parser, which makes the same text safe to put in a COPY.
     */
    static List<Column> of(String statement, Connection reader) throws SQLException {
        QueryExecutor executor = reader.unwrap(BaseConnection.class).getQueryExecutor();
        Query query = executor.wrap(List.of(new NativeQuery(statement, null, false, SqlCommand.BLANK)));
        ResultColumns result = new ResultColumns();
        executor.execute(query, null, result, 0, 0, QueryExecutor.QUERY_ONESHOT | QueryExecutor.QUERY_READ_ONLY_HINT);
        List<Field> fields = result.fields;
        if (fields.isEmpty()) {
            throw new Failure(TransformError.QUERY_FAILED, "It selects no column");
        }
        List<String> types = Jdbc.query(
                reader,
                TYPE_NAMES,
                row -> row.getString(1),
                fields.stream()
                        .map(field -> Integer.toUnsignedString(field.getOID()))
                        .toList(),
                fields.stream().map(field -> Integer.toString(field.getMod())).toList());
        return IntStream.range(0, fields.size())
                .mapToObj(index -> new Column(fields.get(index).getColumnLabel(), types.get(index)))
                .toList();
    }

    @Override
    public void handleResultRows(Query query, Field[] described, List<Tuple> rows, @Nullable ResultCursor cursor) {
        fields = List.of(described);
    }
}
