package dev.millrace.lookup.index;

import static java.util.stream.Collectors.joining;

import dev.millrace.model.dataset.TableVersion;
import dev.millrace.reporting.Jdbc;
import dev.millrace.reporting.Reporting;
import dev.millrace.reporting.TableSql;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a lookup table's rows from the reporting database, in stored order. */
final class StoredRows {
    /** How much to fetch at a time. */
    private static final long FETCH_BYTES = 2 * 1024 * 1024;

    /** Well below the size of the connection pool, which cached tables and refreshes need too. */
    private static final int MAX_SCANS = 8;

    private final Semaphore scans = new Semaphore(MAX_SCANS, true);
    private final Reporting reporting;

    StoredRows(Reporting reporting) {
        this.reporting = reporting;
    }

    PackedRows all(TableVersion table) {
        return read(table, TableSql.selectInOrder(table, true), List.of(), bytes -> {});
    }

    /** Only the rows that answer a request, each as its key and then the selected value. */
    PackedRows matching(TableVersion table, List<Integer> by, int select, LookupRequest request) {
        String key = by.stream().map(TableSql::column).collect(joining(", "));
        String sql = "SELECT %1$s %2$s, %3$s FROM %4$s WHERE (%2$s) IN (SELECT * FROM unnest(%5$s)) ORDER BY %6$s"
                .formatted(
                        request.all() ? "" : "DISTINCT ON (" + key + ")",
                        key,
                        TableSql.column(select),
                        TableSql.table(table.id()),
                        String.join(", ", Collections.nCopies(by.size(), "?::text[]")),
                        request.all() ? TableSql.ROW_NUMBER : key + ", " + TableSql.ROW_NUMBER);
        List<List<@Nullable String>> values = IntStream.range(0, by.size())
                .mapToObj(column -> texts(request.keys(), column))
                .toList();
        scans.acquireUninterruptibly();
        try {
            return read(table, sql, values, LookupReply::checkSize);
        } finally {
            scans.release();
        }
    }

    /** PostgreSQL neither stores nor takes the zero character, so a value with one is sent as null, which matches nothing. */
    private static List<@Nullable String> texts(PackedRows keys, int column) {
        Cell cell = new Cell();
        List<@Nullable String> texts = new ArrayList<>();
        for (int address : keys.addresses()) {
            String text = keys.read(address, column, cell).text();
            texts.add(text == null || text.indexOf('\0') >= 0 ? null : text);
        }
        return texts;
    }

    private PackedRows read(TableVersion table, String sql, List<?> values, LongConsumer checkSize) {
        long rowBytes = 64 + table.bytes() / Math.max(1, table.rows());
        return reporting.call(connection -> {
            // The driver streams only within a transaction.
            connection.setAutoCommit(false);
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                statement.setFetchSize((int) (1 + FETCH_BYTES / rowBytes));
                try (ResultSet result = Jdbc.bind(statement, values.toArray()).executeQuery()) {
                    PackedRows.Builder rows =
                            new PackedRows.Builder(result.getMetaData().getColumnCount());
                    while (result.next()) {
                        for (int column = 1; column <= rows.columns(); column++) {
                            rows.add(result.getBytes(column));
                        }
                        checkSize.accept(rows.bytes());
                    }
                    return rows.build();
                }
            }
        });
    }
}
