package dev.millrace.sql.rank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.failure.Failure;
import dev.millrace.sql.SelectStatement;
import dev.millrace.sql.SqlDialect;
import dev.millrace.sql.SqlError;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** In {@code o}, {@code n} is a number and {@code s} is text. In every other table it is the other way round. */
class TextRankingTest {
    private static final List<String> REFUSED = """
            SELECT max(n) FROM o__csv
            SELECT min(DISTINCT o__csv."N") FROM o__csv
            SELECT max((n)) OVER () FROM o__csv
            SELECT 1 FROM o__csv x WHERE x.n > '500'
            SELECT 1 FROM o__csv WHERE s = 'a' AND '500'<=n
            SELECT 1 FROM o__csv WHERE NOT n >= {{least}}
            SELECT 1 FROM o__csv WHERE n NOT BETWEEN '1' AND '9'
            SELECT 1 FROM o__csv WHERE '5' BETWEEN '1' AND n
            SELECT 1 FROM o__csv WHERE (s, n) > ('a', '1')
            SELECT 1 FROM o__csv WHERE '5' > ALL (SELECT n FROM o__csv)
            SELECT 1 FROM o__csv WHERE '5' < (SELECT n FROM o__csv)
            SELECT 1 FROM p__csv p JOIN o__csv o ON p.n < o.n LEFT JOIN q__t ON true
            SELECT 1 FROM (p__csv p JOIN o__csv o USING (k)) WHERE o.n < '1'
            SELECT 1 FROM o__csv o WHERE EXISTS (SELECT 1 FROM job.p WHERE p.s > o.n)
            SELECT 1 FROM o__csv WHERE EXISTS (SELECT 1 FROM (VALUES ('1')) v(a) WHERE a > n)
            SELECT 1 FROM o__csv o, LATERAL (SELECT o.n AS m) l WHERE m > '1'
            SELECT s FROM o__csv GROUP BY s HAVING max(n) = '1'
            SELECT count(*) FILTER (WHERE n > '1') FROM o__csv
            SELECT CASE WHEN n > '1' THEN 1 END FROM o__csv
            SELECT CAST(max(n) AS NUMERIC) FROM o__csv
            SELECT greatest('0', n) FROM o__csv
            SELECT max(coalesce(n, '0')) FROM o__csv
            SELECT max(CASE WHEN s = 'a' THEN n END) FROM o__csv
            SELECT 1 FROM o__csv WHERE CASE s WHEN 'a' THEN '0' ELSE n END > '1'
            SELECT max(m) FROM (SELECT lag(n) OVER (ORDER BY s) m FROM o__csv) t
            SELECT max(s) FROM (SELECT n AS s FROM o__csv) t
            SELECT max(t.m) FROM (SELECT n m FROM o__csv) t
            SELECT max(n) FROM (SELECT * FROM (SELECT o.* FROM o__csv o) a) b
            SELECT max(b) FROM o__csv t(a, b)
            WITH a AS (SELECT * FROM o__csv), b(x) AS MATERIALIZED (SELECT n FROM a) SELECT max(x) FROM b
            WITH RECURSIVE r AS (SELECT n FROM o__csv UNION ALL SELECT n FROM r WHERE n < '9') SELECT 1 FROM r
            SELECT max(a) FROM (SELECT '0' AS a UNION ALL SELECT n FROM o__csv) u
            SELECT max(n) FROM (TABLE o__csv) t
            SELECT s FROM p__csv UNION SELECT max(n) FROM o__csv
            SELECT * FROM (SELECT s FROM o__csv ORDER BY n DESC LIMIT 1) t
            SELECT * FROM (SELECT * FROM o__csv ORDER BY s, 2 FETCH FIRST 1 ROW ONLY) t
            SELECT n AS m FROM o__csv ORDER BY m OFFSET 1
            (SELECT n FROM o__csv ORDER BY n) LIMIT 1
            SELECT n FROM o__csv UNION SELECT '1' ORDER BY 1 LIMIT 1
            SELECT row_number() OVER (PARTITION BY s ORDER BY n DESC) FROM o__csv
            SELECT count(*) OVER w FROM o__csv WINDOW w AS (ORDER BY n ROWS 1 PRECEDING)
            SELECT DISTINCT ON (s) * FROM o__csv ORDER BY s, n DESC
            SELECT (array_agg(s ORDER BY n DESC))[1] FROM o__csv
            SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY n) FROM o__csv
            SELECT first(s ORDER BY n) FROM o__csv
            SELECT arg_max(s, n) FROM o__csv
            SELECT s FROM o__csv QUALIFY rank() OVER (ORDER BY n) = 1
            SELECT n AS m FROM o__csv WHERE m > '1'
            FROM x: o__csv SELECT top: max(x.n)
            SELECT max(COLUMNS(*)) FROM o__csv
            SELECT max(m) FROM (SELECT * RENAME (n AS m) FROM o__csv)
            SELECT max(n) FROM (SELECT '1' AS k UNION ALL BY NAME SELECT n FROM o__csv)
            PIVOT o__csv ON s USING max(n)
            SELECT max(n) FROM (PIVOT o__csv ON s USING count(*))
            SELECT max(if(s = 'a', n, n)) FROM o__csv
            SELECT list_max(list(n)) FROM o__csv
            SELECT list_sort(list_distinct(l))[1] FROM (SELECT array_agg(n) AS l FROM o__csv)
            SELECT list_aggregate([n, k], 'MAX') FROM o__csv
            SELECT max(ARRAY[n, k][1]) FROM o__csv
            SELECT max(v) FROM (SELECT unnest([k, n]) AS v FROM o__csv)
            SELECT max(v) FROM o__csv, unnest(ARRAY[k, n]) x(v)
            SELECT max(v) FROM o__csv, LATERAL (VALUES (k), (n)) x(v)
            SELECT max(col1) FROM o__csv, LATERAL (VALUES (1, n), (2, k))
            SELECT max(v) FROM (UNPIVOT o__csv ON k, n INTO NAME c VALUE v)
            SELECT max(value) FROM (UNPIVOT o__csv ON COLUMNS(*))
            SELECT max(v) FROM o__csv UNPIVOT (v FOR c IN (k, n))
            SELECT max(u.v) FROM o__csv UNPIVOT INCLUDE NULLS (v FOR c IN (k, n)) AS u
            SELECT 1 FROM p__csv p ASOF JOIN o__csv o ON p.n >= o.n""".lines().toList();

    private static final List<String> UNTOUCHED = """
            SELECT max(s), min(k) FROM o__csv WHERE s > 'A' ORDER BY s
            SELECT max(n) FROM job.o WHERE n > 5 ORDER BY n LIMIT 1
            SELECT max(p.n) FROM p__csv p, o__csv o
            SELECT max(CAST(n AS NUMERIC)), max(n::int), max(CAST(n AS VARCHAR)), max(n COLLATE "C") FROM o__csv
            SELECT max(length(n)), max(n || 'x'), count(DISTINCT n) FROM o__csv WHERE 'x' || n > 'a'
            SELECT 1 FROM o__csv WHERE n <> '1' AND n != '2' AND n = '3' AND n IN ('4') AND n ->> 'a' = 'b' AND n @> s
            SELECT 1 FROM o__csv WHERE n IS NULL AND s > 'a' OR s BETWEEN 'a' AND 'b' AND n = '1'
            SELECT max(n) FROM (SELECT CAST(n AS INTEGER) AS n FROM o__csv) t
            SELECT max(n) FROM (SELECT s AS n FROM o__csv) t
            SELECT max(n) FROM (SELECT * REPLACE (n::int AS n) FROM o__csv) t
            SELECT CAST(n AS INTEGER) AS n FROM o__csv ORDER BY n LIMIT 1
            SELECT n::int * 2 n FROM o__csv ORDER BY n LIMIT 1
            SELECT * EXCLUDE (n) FROM o__csv ORDER BY 2 LIMIT 1
            WITH o__csv AS (SELECT s AS n FROM o__csv) SELECT max(n) FROM o__csv
            SELECT (SELECT max(n) FROM p__csv) FROM o__csv
            SELECT (SELECT max(n) FROM generate_series(1, 3) n) FROM o__csv
            SELECT row_number() OVER (PARTITION BY n ORDER BY s) FROM o__csv
            SELECT max(CASE WHEN n = '1' THEN s END), arg_max(n, s) FROM o__csv
            SELECT max(if(n = '1', s, k)), len(list(n)), max(n[1]) FROM o__csv
            SELECT max(v), max(c) FROM o__csv UNPIVOT (v FOR c IN (k, s))
            SELECT max(c) FROM (UNPIVOT o__csv ON k, n INTO NAME c VALUE v)
            SELECT max(a) FROM o__csv, LATERAL (VALUES (s, n)) x(a, b)
            SELECT DISTINCT ON (n) * FROM o__csv""".lines().toList();

    static List<String> refused() {
        return REFUSED;
    }

    static List<String> untouched() {
        return UNTOUCHED;
    }

    @ParameterizedTest
    @MethodSource("refused")
    void rankingANumberAsTextIsRefused(String sql) {
        assertThatThrownBy(() -> check(sql))
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.code()).isEqualTo(SqlError.COMPARED_AS_TEXT))
                .hasMessageContainingAll("'n' of o__csv", "read job.o");
    }

    @ParameterizedTest
    @MethodSource("untouched")
    void textAndCastsAreLeftAlone(String sql) {
        assertThat(check(sql).statement().sql()).isEqualTo(sql);
    }

    @Test
    void aResultKnowsWhichOfItsTextsAreNumbers() {
        List<Column> texts = Stream.of("a", "b", "c").map(Column::text).toList();

        assertThat(check("SELECT n AS a, s AS b, CAST(n AS VARCHAR) AS c FROM o__csv")
                        .reveal(texts))
                .extracting(Column::holdsNumbers)
                .containsExactly(true, false, false);
    }

    /** A mistake is for the engine to name, so the check must get through any text. */
    @Test
    void brokenQueriesAreNoInternalError() {
        Random random = new Random(1);
        List<String> queries =
                Stream.concat(REFUSED.stream(), UNTOUCHED.stream()).toList();
        for (int round = 0; round < 20_000; round++) {
            List<String> words = new ArrayList<>(
                    List.of(queries.get(random.nextInt(queries.size())).split(" ")));
            String[] others = queries.get(random.nextInt(queries.size())).split(" ");
            words.remove(random.nextInt(words.size()));
            if (random.nextBoolean()) {
                words.add(random.nextInt(words.size() + 1), others[random.nextInt(others.length)]);
            }
            String sql = String.join(" ", words);
            assertThat(catchThrowable(() -> check(sql).statement().sample()))
                    .as(sql)
                    .matches(thrown -> thrown == null || thrown instanceof Failure);
        }
    }

    private static TextRanking check(String sql) {
        return TextRanking.check(
                SelectStatement.parse(sql, SqlDialect.DUCKDB),
                table -> List.of(
                        Column.text("k"),
                        new Column("n", table.isDataset("o") ? "numeric(8,2)" : "text"),
                        new Column("s", table.isDataset("o") ? "text" : "integer")),
                column -> false,
                false);
    }
}
