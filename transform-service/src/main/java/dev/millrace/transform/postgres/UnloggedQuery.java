package dev.millrace.transform.postgres;

import dev.millrace.model.dataset.Column;
import dev.millrace.reporting.CsvCopy;
import dev.millrace.reporting.Jdbc;
import dev.millrace.reporting.sandbox.Sandbox;
import dev.millrace.sql.Withheld;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/**
 * Runs a query that holds secrets. A server logs a failed statement and its error, which may quote a value. So the text
 * is sent as a bound value, and a function runs it and catches the error, which the server then does not log.
 */
record UnloggedQuery(Connection reader) implements Transport {
    /**
     * A cursor takes only one statement, and STABLE keeps that to a query. While its rows are fetched, not even the report
     * of a lost connection quotes it.
     */
    private static final String FUNCTION = """
            unlogged(only_open boolean) RETURNS SETOF text[] LANGUAGE plpgsql STABLE SET cursor_tuple_fraction = 1 AS $$
            DECLARE
              result refcursor := 'unlogged';
              cells text[];
              detail text;
              hint text;
            BEGIN
              OPEN result NO SCROLL FOR EXECUTE current_setting('millrace.statement');
              WHILE NOT only_open LOOP
                FETCH result INTO cells;
                EXIT WHEN NOT FOUND;
                RETURN NEXT cells;
              END LOOP;
            EXCEPTION WHEN OTHERS OR query_canceled THEN
              GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL, hint = PG_EXCEPTION_HINT;
              PERFORM set_config('millrace.error', SQLSTATE || concat_ws(chr(10), SQLERRM, nullif(detail, ''), nullif(hint, '')), true);
            END $$""";

    private static final int STATE_LENGTH = 5;

    /** The reasons that quote no value: an unknown or ambiguous column or function, a missing GROUP BY, unlike types. */
    private static final Set<String> OF_THE_SQL = Set.of("42703", "42702", "42883", "42725", "42803", "42804");

    static UnloggedQuery in(Sandbox sandbox) throws SQLException {
        sandbox.defineFunction(FUNCTION);
        return new UnloggedQuery(sandbox.reader());
    }

    @Override
    public List<Column> columns(String select) throws SQLException {
        hand(select);
        Jdbc.query(reader, "SELECT unlogged(true)", row -> "");
        throwWhatWasCaught();
        List<Column> columns = ResultColumns.of("FETCH ALL FROM unlogged", reader);
        Jdbc.update(reader, "CLOSE unlogged");
        return columns;
    }

    /** Unlike a cast to text, concat spells each type as COPY does. */
    @Override
    public long copy(List<String> values, String rest, OutputStream out) throws SQLException, IOException {
        hand(values.stream()
                        .map("CASE WHEN num_nulls(%1$s) = 0 THEN concat(%1$s) COLLATE \"C\" END"::formatted)
                        .collect(Collectors.joining(", ", "SELECT ARRAY[", "] "))
                + rest);
        String cells = IntStream.rangeClosed(1, values.size())
                .mapToObj("cells[%d]"::formatted)
                .collect(Collectors.joining(", "));
        long rows = CsvCopy.write(reader, "SELECT %s FROM unlogged(false) AS cells".formatted(cells), out);
        throwWhatWasCaught();
        return rows;
    }

    private void hand(String statement) throws SQLException {
        Jdbc.query(reader, "SELECT set_config('millrace.statement', ?, true) IS NULL", row -> "", statement);
    }

    private void throwWhatWasCaught() throws SQLException {
        String error = Jdbc.query(
                        reader, "SELECT coalesce(current_setting('millrace.error', true), '')", row -> row.getString(1))
                .get(0);
        if (error.length() >= STATE_LENGTH) {
            String state = error.substring(0, STATE_LENGTH);
            String reason = OF_THE_SQL.contains(state)
                    ? error.substring(STATE_LENGTH)
                    : Withheld.REASON.formatted("SQL state " + state);
            throw new PSQLException(new ServerErrorMessage("SERROR\0C%s\0M%s\0".formatted(state, reason)));
        }
    }
}
