package dev.millrace.transform.postgres;

import dev.millrace.model.dataset.Column;
import dev.millrace.reporting.CsvCopy;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** How a user's query gets to the server, and its rows back. */
interface Transport {
    /** Runs a query that gives no rows, and fails if it is more than one statement. */
    List<Column> columns(String select) throws SQLException;

    /** Writes the rows of {@code SELECT values rest} as CSV, and gives their number. */
    long copy(List<String> values, String rest, OutputStream out) throws SQLException, IOException;

    record Direct(Connection reader) implements Transport {
        @Override
        public List<Column> columns(String select) throws SQLException {
            return ResultColumns.of(select, reader);
        }

        @Override
        public long copy(List<String> values, String rest, OutputStream out) throws SQLException, IOException {
            return CsvCopy.write(reader, "SELECT %s %s".formatted(String.join(", ", values), rest), out);
        }
    }
}
