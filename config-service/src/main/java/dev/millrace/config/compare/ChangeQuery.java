package dev.millrace.config.compare;

import static java.util.stream.Collectors.joining;

import dev.millrace.sql.SqlDialect;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The SQL, for DuckDB, that finds how {@code later__csv} differs from {@code earlier__csv}. Equal rows cancel out one
 * for one; of the rest, those that share a key are an update.
 *
 * <p>Each row has the numbers of inserted, deleted and updated rows, the kind of change, the earlier values and the later.
 *
 * @param key positions in {@code columns}
 */
record ChangeQuery(List<String> columns, List<Integer> key) {
    static final String EARLIER = "earlier";
    static final String LATER = "later";
    static final int LEADING_COLUMNS = 4;

    String sql() {
        List<Integer> all = IntStream.range(0, columns.size()).boxed().toList();
        String renamed = all.stream()
                .map(index -> SqlDialect.DUCKDB.identifier(columns.get(index)) + " AS c" + index)
                .collect(joining(", "));
        String occurrence = "row_number() OVER (PARTITION BY %s ORDER BY %s)"
                .formatted(each(key, "c#", ", "), each(all, "CAST(c# AS VARCHAR)", ", "));
        return """
                WITH earlier AS (SELECT %1$s FROM earlier__csv),
                     later AS (SELECT %1$s FROM later__csv),
                     gone AS (SELECT *, %2$s AS n FROM (TABLE earlier EXCEPT ALL TABLE later)),
                     came AS (SELECT *, %2$s AS n FROM (TABLE later EXCEPT ALL TABLE earlier))
                SELECT count(*) FILTER (WHERE gone.n IS NULL) OVER () AS inserted,
                       count(*) FILTER (WHERE came.n IS NULL) OVER () AS deleted,
                       count(gone.n + came.n) OVER () AS updated,
                       CASE WHEN gone.n IS NULL THEN 'insert' WHEN came.n IS NULL THEN 'delete' ELSE 'update' END AS change,
                       %3$s, %4$s
                FROM gone FULL JOIN came ON gone.n = came.n AND %5$s
                ORDER BY %6$s, coalesce(came.n, gone.n)""".formatted(
                        renamed,
                        occurrence,
                        each(all, "gone.c# AS earlier#", ", "),
                        each(all, "came.c# AS later#", ", "),
                        each(key, "gone.c# IS NOT DISTINCT FROM came.c#", " AND "),
                        each(key, "coalesce(came.c#, gone.c#)", ", "));
    }

    private static String each(List<Integer> positions, String template, String separator) {
        return positions.stream()
                .map(position -> template.replace("#", position.toString()))
                .collect(joining(separator));
    }
}
