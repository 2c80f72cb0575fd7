package dev.millrace.transform;

import static dev.millrace.transform.TransformFixture.SHARED;
import static dev.millrace.transform.TransformFixture.csv;
import static dev.millrace.transform.TransformFixture.dataset;
import static dev.millrace.transform.TransformFixture.failure;
import static dev.millrace.transform.TransformFixture.job;
import static dev.millrace.transform.TransformFixture.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.query.Engine;
import dev.millrace.sql.SqlError;
import dev.millrace.testing.Requests;
import java.util.List;
import java.util.Map;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where an engine left to itself would give another value than PostgreSQL, it gives the right one or refuses. */
class SameValuesTest {
    private static final String PARAMETERS = """
            parameters: [{name: w, type: string, value: '1.5'}, {name: v, type: string, value: '6.5'},
              {name: k, type: encrypted, value: 'quixotic,zebras-and-a-very-long-tail-that-an-engine-would-cut-short'}]""";

    private static final Map<String, Dataset> TABLES = Map.of(
            "parts", dataset("""
                    code,store:integer,qty:integer,price:numeric(10;2),b:bigint
                    007,7,1,9.99,5
                    7,7,2,100.10,7
                    07,7,4,0.35,2
                    """),
            "stores", dataset("code:integer,name\n7,s\n"),
            "odd", dataset("j:jsonb,a:integer[],iv:interval,mood:mood\n\"{\"\"k\"\": 9}\",{9},1 day,glad\n"));

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            SELECT CAST(code AS INTEGER) AS code, qty FROM job.parts WHERE code = '007' ; 7,1
            SELECT qty || ' pcs' AS qty FROM job.parts WHERE qty > {{w}} ORDER BY 1 ; 2 pcs 4 pcs
            WITH t(a) AS (SELECT qty FROM job.parts) SELECT 'é€' AS e, sum(a) FROM t WHERE a > {{w}} ; é€,6
            SELECT s.name FROM job.parts p JOIN job.stores s ON s.code = p.store WHERE s.code > {{v}} AND p.qty = 1 ; s
            SELECT count(*) FROM job.parts WHERE qty IS NOT DISTINCT FROM {{w}} ; 0
            SELECT count(CASE qty WHEN {{w}} THEN 1 END) FROM job.parts ; 0
            SELECT coalesce(nullif(code, ''), '00') AS x, length(code) AS code FROM job.parts WHERE qty = 1 ; 007,3
            SELECT sum(CASE WHEN qty > {{w}} THEN 1 END) AS a, sum(CASE WHEN qty > {{w}} THEN 1 END) + 1 AS b FROM job.parts ; 2,3
            SELECT count(*) FROM job.parts WHERE EXISTS (SELECT 1 WHERE qty BETWEEN {{w}} AND {{w}}) ; 0
            SELECT len(list_filter(list(qty), lambda q: q > {{w}})) FROM job.parts ; 2
            SELECT max(a) FROM (VALUES (1), ({{w}})) t(a) ; 1.5
            SELECT qty > {{w}} AS many, count(*) FROM job.parts GROUP BY 1 ORDER BY 1 ; false,1 true,2
            SELECT CAST({{w}} AS INTEGER) AS a, '1.5'::INTEGER AS b, {{w}} || code AS c FROM job.parts WHERE price = '9.990' ; 2,2,1.5007
            SELECT n FROM (PIVOT (SELECT store, 'n' AS k FROM job.parts WHERE qty > {{w}}) ON k IN ('n') USING count(*)) ; 2
            SELECT qty > CAST({{w}} AS DECIMAL(9,2)), count(*) FROM job.parts GROUP BY qty > CAST({{w}} AS DECIMAL(9,2)) ORDER BY 1 ; false,1 true,2
            SELECT count(*) FROM job.parts WHERE qty/1/1 > {{w}} ; 2
            SELECT sum(qty > 1) / 2, sum(price) / 2, sum(CAST(qty AS DOUBLE)) / 2 FROM job.parts ; 1,55.22,3.5
            SELECT round(CAST(sum(b) AS DECIMAL(38,0)) / 3, 2), sum(b) // 3 FROM job.parts ; 4.67,4
            SELECT count(*) FROM job.parts WHERE qty > ' {{w}} ' ; 2
            SELECT regexp_replace(strftime(DATE '2027-01-03', '%Y'), '7', 'x'), median(qty), list_sum([1]), max({'a': qty}.a), max(qty) < 1e400 FROM job.parts, range(2), json_each('[1]') WHERE qty > {{w}} ; 202x,3,1,4,true
            SELECT sum(b) // count(*) FROM job.parts ; 4
            SELECT avg(price)::numeric FROM job.parts ; 36.813333333333300000
            """)
    void duckDbRoundsNoParameterAndChangesNoLiteral(String sql, String expected) {
        assertThat(rows(Engine.DUCKDB, sql)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            SELECT qty FROM job.parts WHERE qty > '1.5' ; '1.5' to the type beside it
            SELECT qty FROM job.parts WHERE price > '9.985' ; without quotes
            SELECT qty > {{w}} AS many FROM job.parts GROUP BY qty > {{w}} ; CAST({{name}} AS DECIMAL
            PIVOT (FROM job.parts WHERE qty > {{w}}) ON code USING count(*) ; list the values
            SELECT sum(b) / 3 AS a, sum(b) // 3 AS c FROM job.parts ; CAST the sum
            SELECT nope FROM job.parts WHERE qty > {{w}} ; "nope" not found
            SELECT (avg(price) / 1e20)::numeric FROM job.parts ; DECIMAL(38,27)
            """)
    void orItRefuses(String sql, String wayOut) {
        assertThat(failure(() -> rows(Engine.DUCKDB, sql))).hasMessageContaining(wayOut);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            SELECT price % 1 AS a, mod(price, 5) AS b, 2 * -p.price % 3 AS c, 9.99 % 2 % 1 AS d FROM job.parts p WHERE qty = 1 ; 0.99,4.99,-1.98,0.99
            SELECT 7 / 2 AS a, b % 3 / 2 AS b, 7 / -qty * 2 AS c, mod(b + 2, 1 + 3) AS d FROM job.parts WHERE qty = 1 ; 3,1,-14,3
            SELECT CAST(qty / 3.0 AS NUMERIC(12,6)) AS a, round(price / 0.07, 4) AS b FROM job.parts WHERE qty = 1 ; 0.333333,142.7143
            SELECT CAST(1 / (1 + 0.07) AS NUMERIC(12,9)) AS a, CAST(1 / 3::numeric(1,0) AS NUMERIC(12,9)) AS b ; 0.934579439,0.333333333
            SELECT CAST(qty / 3.0 AS NUMERIC(9,4)) AS a FROM job.parts GROUP BY qty / 3.0 ORDER BY 1 ; 0.3333 0.6667 1.3333
            SELECT CAST(1.0 * qty / sum(qty) OVER () AS NUMERIC(9,4)) AS a FROM job.parts ORDER BY 1 ; 0.1429 0.2857 0.5714
            SELECT max(6 / CASE WHEN qty > 1 THEN qty END) AS a, count(*) / count(*) FILTER (WHERE qty > 2) AS b FROM job.parts ; 3,3
            SELECT count(*) FROM job.parts p JOIN job.stores s ON s.code / 2 = p.qty % 3 + 2 ; 2
            SELECT CAST(sum(b) / count(*) AS NUMERIC(30,2)) AS a, sum(qty) / count(*) AS c, sum(b) AS d FROM job.parts ; 4.67,2,14
            SELECT CAST(s / 3 AS NUMERIC(9,2)) AS a FROM (SELECT sum(DISTINCT b + 0) FILTER (WHERE qty > 0) AS s FROM job.parts) t ; 4.67
            SELECT sum(b) AS s, CAST(sum(b)/3 AS NUMERIC(9,2)) AS a FROM job.parts GROUP BY store HAVING sum(b) / 3 > 4 ORDER BY sum(b) ; 14,4.67
            SELECT CAST(sum(count(*)) OVER () / 2 AS NUMERIC(9,2)) AS a FROM job.parts GROUP BY store ; 1.50
            SELECT DISTINCT CAST(sum(b) OVER () / 3 AS NUMERIC(9,2)) AS a FROM job.parts ; 4.67
            SELECT round(avg(price)::numeric, 2) AS a, round(100 * CAST(avg(qty) AS NUMERIC), 1) AS b FROM job.parts ; 36.81,233.3
            SELECT round((avg(price) / 3000000)::numeric, 7) AS a FROM job.parts ; 0.0000123
            SELECT extract(week FROM DATE '2027-01-03') AS a, extract(dow FROM DATE '2027-01-03') AS b, CAST(date_trunc('week', DATE '2027-01-03') AS DATE) AS c ; 53,0,2026-12-28
            SELECT count(*) FROM job.odd WHERE mood = 'glad' AND j IS NOT NULL AND CAST(a AS VARCHAR) = '{9}' ; 1
            """)
    void everyEngineAgrees(String sql, String expected) {
        for (Engine engine : Engine.values()) {
            assertThat(rows(engine, sql)).as("on %s", engine).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "j = '{\"k\":9}'",
                "NOT '{\"k\":9}' <> j",
                "NOT j != '{\"k\":9}'",
                "j IN ('{\"k\":9}')",
                "j IS NOT DISTINCT FROM '{\"k\":9}'",
                "CASE j WHEN '{\"k\":9}' THEN true END",
                "nullif(j, '{\"k\":9}') IS NULL",
                "'9' = ANY(a)",
                "a = '{ 9 }'",
                "EXISTS (SELECT 1 FROM job.odd x JOIN job.odd y USING (j))"
            })
    void whatIsHeldAsTextIsNotTestedForEquality(String condition) {
        String sql = "SELECT count(*) FROM job.odd WHERE " + condition;

        assertThat(rows(Engine.POSTGRES, sql)).isEqualTo("1");
        for (Engine engine : List.of(Engine.DUCKDB, Engine.H2)) {
            assertThat(failure(() -> rows(engine, sql)).code()).isEqualTo(SqlError.COMPARED_AS_TEXT);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) FROM job.odd WHERE iv = '24 hours'",
                "SELECT count(*) FROM job.odd GROUP BY iv",
                "SELECT count(DISTINCT iv) FROM job.odd"
            })
    void norIsAnIntervalOnH2(String sql) {
        assertThat(rows(Engine.DUCKDB, sql)).isEqualTo("1");
        assertThat(failure(() -> rows(Engine.H2, sql))).hasMessageContaining("holds its type, interval");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            DUCKDB   ; CAST({{k}} AS JSON)                  ; Conversion Error
            DUCKDB   ; CAST(upper({{k}}) || qty AS INTEGER) ; Conversion Error
            POSTGRES ; {{k}}::json                          ; SQL state 22P02
            POSTGRES ; string_to_array({{k}}, ',')::int[]   ; SQL state 22P02
            POSTGRES ; upper({{k}})::int                    ; SQL state 22P02
            POSTGRES ; left({{k}}, 8)::regclass             ; SQL state 42P01
            H2       ; upper({{k}})::int                    ; SQL state 22018
            """)
    void noErrorShowsPartOfASecret(Engine engine, String value, String kind) {
        Failure failure = failure(() -> rows(engine, "SELECT %s AS a FROM job.parts".formatted(value)));

        assertThat(failure).hasMessageContainingAll("Query 'q' failed on", kind, "withheld");
        assertThat(Throwables.getStackTrace(failure)).doesNotContainIgnoringCase("quixotic");
    }

    @ParameterizedTest
    @EnumSource(Engine.class)
    void butAMistakeInTheSqlIsStillNamed(Engine engine) {
        assertThat(failure(() -> rows(engine, "SELECT nope({{k}}) AS a FROM job.parts")))
                .hasMessageContaining("nope");
    }

    @Test
    void aRuleRoundsNoParameterAndShowsNoSecret() {
        assertThat(csv(ruled("many = CAST(qty AS INTEGER) > {{w}}"))
                        .lines()
                        .skip(1)
                        .map(row -> row.replaceAll(".*,", "")))
                .containsExactly("false", "true", "true");
        String limits = TransformFixture.table("__t", dataset("code,most\n007,2\n"), null);
        assertThat(csv(ruled("many = CAST(LOOKUP(''%s'', ''most'', code: code) AS INTEGER) > {{w}}".formatted(limits))))
                .contains("007,7,1,9.99,5,true");
        assertThat(Throwables.getStackTrace(failure(() -> ruled("n = CAST(upper({{k}}) AS INTEGER)"))))
                .contains("rule 1", "withheld")
                .doesNotContainIgnoringCase("quixotic");
    }

    @Test
    void theManualsWaysRoundAnEnginesHabitsWork() {
        assertThat(
                        rows(
                                Engine.H2,
                                "SELECT formatdatetime(TIMESTAMP WITH TIME ZONE '2027-09-03 20:00:00+00', 'dd MMM HH:mm', 'en', 'Asia/Tokyo') AS t"))
                .isEqualTo("04 Sep 05:00");
        assertThat(rows(Engine.DUCKDB, "SELECT median(CAST(p AS DOUBLE)) FROM (VALUES (0.25), (0.50)) t(p)"))
                .isEqualTo("0.375");
    }

    private static Dataset ruled(String rule) {
        Requests definitions = Requests.of(
                "kind: Subscription\nname: s\nextract: [{file: a.csv, connection: files, as: parts}]\nsteps: [{from: parts, as: result, rules: ['%s']}]\n%s"
                        .formatted(rule, PARAMETERS));
        return SHARED.run(job(definitions, TABLES)).datasets().get("result");
    }

    private static String rows(Engine engine, String sql) {
        Dataset result = SHARED.run(job(query(engine, sql, PARAMETERS), TABLES))
                .datasets()
                .get("result");
        return csv(result).split("\n", 2)[1].strip().replace('\n', ' ');
    }
}
