package dev.millrace.transform.duckdb;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.failure.Failure;
import dev.millrace.sql.duckdb.DuckSql;
import dev.millrace.transform.TransformError;
import dev.millrace.transform.engine.LocalTable;
import dev.millrace.transform.engine.PortableType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives the text columns of a scan their types. A value that its type can't hold fails the query that reads it. */
record DuckColumns(DuckSession duck, String scan, LocalTable table) {
    private static final int MOST_DIGITS = 38;

    /** For a column: the most digits before the point, after it, and after it without the zeros at the end. */
    private static final String DIGITS = """
            coalesce(max(strpos(%1$s || '.', '.') - 1 - CAST(prefix(%1$s, '-') AS INTEGER)), 0),
            coalesce(max(length(%1$s) - nullif(strpos(%1$s, '.'), 0)), 0),
            coalesce(max(length(rtrim(%1$s, '0')) - nullif(strpos(%1$s, '.'), 0)), 0)""";

    static boolean lacksType(Column column) {
        return PortableType.isLacking(column) && !isInterval(column);
    }

    String selectList() {
        List<Column> columns = table.columns();
        Map<Integer, Integer> scales = scales();
        return DuckSession.list(
                columns.size(),
                at -> typed("c" + at, columns.get(at), scales.get(at)) + " AS "
                        + DuckSql.identifier(columns.get(at).name()));
    }

    private String typed(String text, Column column, @Nullable Integer scale) {
        String type = PortableType.of(column);
        String value;
        if (scale != null) {
            value = DuckSql.decimal("TRY_CAST", text, MOST_DIGITS, scale);
        } else if (isInterval(column)) {
            value = "TRY_CAST(replace(%s, '+', '') AS INTERVAL)".formatted(text);
        } else if (type.equals(PortableType.TEXT)) {
            return table.isPadded(column) ? "rtrim(%s, ' ')".formatted(text) : text;
        } else if (type.equals(PortableType.BYTES)) {
            return "unhex(%s[3:])".formatted(text);
        } else if (type.startsWith("numeric(")) {
            String[] parts = type.split("[(,)]");
            value = DuckSql.decimal("TRY_CAST", text, Integer.parseInt(parts[1]), Integer.parseInt(parts[2]));
        } else if (type.equals("date")) {
            // DuckDB would pass over PostgreSQL's BC, and has its own.
            value = "TRY_CAST(CASE WHEN suffix(%1$s, 'C') THEN replace(%1$s, 'BC', '(BC)') ELSE %1$s END AS DATE)"
                    .formatted(text);
        } else {
            value = "TRY_CAST(%s AS %s)".formatted(text, type.replace("time(6)", "time"));
        }
        String misfit = PortableType.MISFIT.formatted(table.name(), column.name());
        return "coalesce(%s, CASE WHEN %s IS NOT NULL THEN error(%s) END)"
                .formatted(value, text, DuckSql.literal(misfit));
    }

    /** For each numeric with no precision, by position, the scale that holds all its values. One pass finds them all. */
    private Map<Integer, Integer> scales() {
        List<Integer> unbounded = IntStream.range(0, table.columns().size())
                .filter(at -> PortableType.of(table.columns().get(at)).equals(PortableType.UNBOUNDED_NUMBER))
                .boxed()
                .toList();
        if (unbounded.isEmpty()) {
            return Map.of();
        }
        List<Integer> digits = duck
                .rows("SELECT %s FROM %s"
                        .formatted(
                                DuckSession.list(unbounded.size(), at -> DIGITS.formatted("c" + unbounded.get(at))),
                                scan))
                .get(0)
                .stream()
                .map(Integer::valueOf)
                .toList();
        Map<Integer, Integer> scales = new HashMap<>();
        for (int at = 0; at < unbounded.size(); at++) {
            int room = MOST_DIGITS - digits.get(3 * at);
            if (digits.get(3 * at + 2) > room) {
                throw new Failure(
                        TransformError.QUERY_FAILED,
                        "The column '%s' of %s needs more than the %d digits that duckdb holds; use the engine postgres or h2"
                                .formatted(
                                        table.columns().get(unbounded.get(at)).name(), table.name(), MOST_DIGITS));
            }
            scales.put(unbounded.get(at), Math.min(digits.get(3 * at + 1), room));
        }
        return scales;
    }

    private static boolean isInterval(Column column) {
        return column.type().startsWith("interval") && !column.type().endsWith("[]");
    }
}
