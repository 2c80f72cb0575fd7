package dev.millrace.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.failure.Failure;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SelectStatementTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1",
                "(SELECT 1) UNION (SELECT 2);",
                "WITH x AS (SELECT 'limit 5; --' AS a) SELECT a FROM x; -- done",
                "/* a /* nested; */ DELETE */ select $tag$ ; $$ ; $tag$, E'\\'; '",
                "VALUES (1), (2)",
                "SELECT a AS into, t.into, substring(delete FROM 2), update FROM t",
                "WITH RECURSIVE r(n, m) AS (SELECT 1, 2) SEARCH DEPTH FIRST BY n, m SET o SELECT * FROM r"
            })
    void acceptsOneQuery(String sql) {
        assertThatCode(() -> postgres(sql)).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                " -- nothing",
                "DELETE FROM hcp",
                "SELECT 1; SELECT 2",
                "SELECT (1; DROP TABLE x)",
                "SELECT a INTO b FROM t",
                "WITH gone AS (DELETE FROM t RETURNING a) SELECT * FROM gone",
                "WITH x AS (SELECT 1) UPDATE t SET a = (SELECT 1)",
                "WITH x AS (SELECT 1) DELETE FROM t",
                "SELECT * FROM OLD TABLE (DELETE FROM t)",
                "SELECT 1 --\r; DROP TABLE x",
                "SELECT E'a'\n'\\''; DROP TABLE x; --'",
                "EXPLAIN SELECT 1"
            })
    void refusesAnythingElse(String sql) {
        assertFails(() -> postgres(sql), SqlError.NOT_A_SELECT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"'open", "\"open", "/* /* */", "$a$ $b$", "(1", ") TO PROGRAM 'x' --", "E'\\'", "\0"})
    void namesThePlaceOfWhatIsLeftOpen(String rest) {
        assertFails(() -> postgres("SELECT\n  " + rest), SqlError.SQL_SYNTAX)
                .hasMessageStartingWith("Line 2, column 3: ");
    }

    @Test
    void refusesEndlessNestingInsteadOfOverflowing() {
        assertFails(() -> postgres("SELECT " + "(".repeat(100_000)), SqlError.SQL_SYNTAX)
                .hasMessageContaining("nest");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT a FROM t LIMIT 10",
                "(SELECT a FROM t LIMIT 10)",
                "WITH x AS (SELECT 1) SELECT * FROM x FETCH FIRST 1 ROW ONLY",
                "SELECT 1 UNION SELECT 2 LIMIT 1"
            })
    void findsALimitOnTheWholeQuery(String sql) {
        assertFails(postgres(sql)::requireNoLimit, SqlError.TOP_LEVEL_LIMIT).hasMessageContaining("`limit:`");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM (SELECT a FROM t LIMIT 1)",
                "SELECT t.limit, 1 AS limit, \"limit\", 'limit' FROM t",
                "(SELECT 1 LIMIT 1) UNION ALL (SELECT 2 LIMIT 1)"
            })
    void allowsOtherLimits(String sql) {
        assertThatCode(postgres(sql)::requireNoLimit).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT h.id, o.id FROM h, o",
                "SELECT a, b AS \"A\" FROM t",
                "SELECT DISTINCT ON (x) a, max(b) a FROM t",
                "WITH x AS (SELECT 1) SELECT a::int, CAST(t.a AS text) FROM t"
            })
    void findsARepeatedColumn(String sql) {
        assertFails(postgres(sql)::requireDistinctColumns, SqlError.DUPLICATE_COLUMN);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT a, b FROM t UNION SELECT a, a FROM t",
                "SELECT CASE WHEN a THEN 'x' END, CASE WHEN b THEN 'y' END FROM t",
                "SELECT a, b AND a, a IS DISTINCT FROM b, b FROM t",
                "SELECT d + INTERVAL '1' DAY, day FROM t",
                "SELECT *, t.* FROM t"
            })
    void takesNoOtherColumnsForRepeats(String sql) {
        assertThatCode(postgres(sql)::requireDistinctColumns).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT * FROM A__csv a JOIN "B__t" b USING (k), c__ct WHERE x IN (SELECT y FROM d) | a__csv b__t c__ct d
            SELECT extract(year FROM d), trim(FROM s), a IS DISTINCT FROM b FROM t ORDER BY a, b | t
            WITH hcp AS (SELECT * FROM hcp), y AS (SELECT * FROM z) SELECT * FROM hcp, y       | hcp z
            WITH RECURSIVE r AS (SELECT 1 FROM s UNION SELECT 1 FROM r) SELECT * FROM r        | s
            SELECT * FROM (a JOIN (b JOIN c ON true) ON true), LATERAL unnest(x) u, pg_catalog.pg_class | a b c
            SELECT * FROM (VALUES (1), (2)) v(n), t GROUP BY a, b                               | t
            (SELECT 1 FROM a) UNION SELECT 1 FROM b EXCEPT TABLE c                              | a b c
            FROM h: hcp__csv JOIN (FROM o) USING (k) SELECT a, b                                | hcp__csv o
            SELECT * FROM (SUMMARIZE a), (DESCRIBE SELECT * FROM b)                             | a b
            WITH a AS (SELECT * FROM job.a) SELECT * FROM a, JOB."B" b, b__csv, c: job.order   | job.a job.b b__csv job.order
            SELECT job.id FROM job, job.a.b, job.f(1)                                          | job
            PIVOT sales ON month, year USING sum(amount)                                        | sales
            """)
    void findsTheTablesThatAreRead(String sql, String expected) {
        assertThat(SelectStatement.parse(sql, SqlDialect.DUCKDB).tables())
                .extracting(TableReference::name)
                .containsExactly(expected.split(" "));
    }

    @Test
    void usesOnlyTheColumnsThatAreNamed() {
        ColumnUse use = postgres("""
                SELECT h."ID", count(*), price * 2, array_agg(tag), extract(year FROM born)
                FROM hcp__csv h JOIN a__csv USING (k) WHERE a__csv.state = 'unused'""").columnsUsed(new TableReference("hcp__csv"));

        assertThat(Stream.of("Id", "price", "tag", "born", "K", "state", "unused", "other")
                        .filter(use::includes))
                .containsExactly("Id", "price", "tag", "born", "K");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        SELECT t.a, u.b, c FROM job.t JOIN job.u ON true | a c
        SELECT job.t.a, job.u.b FROM job.t, job.u | a
        SELECT t.a, u.b FROM job.t ASOF JOIN job.u ON true | a
        SELECT sum(a) AS t, t.t FROM job.t | a
        SELECT t, b FROM job.t x | b
        SELECT to_json(t) FROM job.t | a b c
        """)
    void aTypedDatasetIsPrunedLikeAnyTable(String sql, String used) {
        ColumnUse use = SelectStatement.parse(sql, SqlDialect.DUCKDB).columnsUsed(TableReference.ofDataset("t"));

        assertThat(Stream.of("a", "b", "c").filter(use::includes)).containsExactly(used.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        SELECT x.a, y.b, c FROM t x JOIN u y ON true | a c
        SELECT t.a, u.b FROM t, u | a
        SELECT x.a, y.b FROM t x, t y | a b
        SELECT x.a FROM u x WHERE EXISTS (SELECT x.b FROM t x) | a b
        SELECT s.a, y.b FROM (SELECT x.c AS a FROM t x) s, u y | a c
        SELECT "Y".a, X.b FROM t AS "Y", u x | a
        """)
    void aColumnAfterTheAliasOfAnotherTableIsNotUsed(String sql, String used) {
        assertThat(Stream.of("a", "b", "c").filter(postgres(sql).columnsUsed(new TableReference("t"))::includes))
                .containsExactly(used.split(" "));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM t",
                "SELECT a, t.* FROM t",
                "SELECT count(t.*) FROM t",
                "SELECT DISTINCT ON (a) * FROM t",
                "SELECT DISTINCT ON (a) * EXCLUDE (b) FROM t",
                "SELECT md5(CAST(h AS text)) FROM t h",
                "SELECT to_json(t) FROM t",
                "SELECT h.to_jsonb FROM t AS h",
                "SELECT j FROM (t JOIN u ON true) j",
                "SELECT a FROM t NATURAL JOIN u",
                "SELECT x FROM t AS r(x, y)",
                "SELECT #2 FROM t",
                "SELECT COLUMNS('a.*') FROM t",
                "SELECT U&\"\\0061\" FROM t",
                "FROM t",
                "WITH x AS (SELECT 1) FROM t",
                "SELECT a FROM u UNION ALL FROM t",
                "TABLE t"
            })
    void usesAllColumnsInAnyDoubt(String sql) {
        assertThat(SelectStatement.parse(sql, SqlDialect.DUCKDB).columnsUsed(new TableReference("t")))
                .isEqualTo(ColumnUse.ALL);
    }

    @Test
    void headersAreSpelledAsInTheQueryOrElseTheInput() {
        String longName = "X".repeat(70);
        SelectStatement statement = postgres("""
                SELECT a Plain, count(*)  +  1, *, CAST(b AS int), 1 AS "%s"
                FROM (SELECT 1 AS Inner_Name) i, t WHERE market IN (SELECT market FROM u)""".formatted(longName));

        assertThat(statement.headers(
                        List.of(
                                "plain",
                                "?column?",
                                "inner_name",
                                "market",
                                "CAST(b AS INTEGER)",
                                PhysicalNames.of(longName)),
                        List.of("MARKET", "A", "B")))
                .containsExactly("Plain", "count(*) + 1", "Inner_Name", "MARKET", "b", longName);
    }

    @Test
    void longNamesStayDistinctWithinPostgresLimit() {
        List<String> names = PhysicalNames.ofColumns(List.of("É".repeat(70) + "a", "É".repeat(70) + "b"));

        assertThat(names)
                .doesNotHaveDuplicates()
                .allSatisfy(name -> assertThat(name.getBytes(UTF_8).length).isLessThan(64));
    }

    @Test
    void inputColumnsMustDifferByMoreThanLetterCase() {
        assertFails(() -> PhysicalNames.ofColumns(List.of("ID", "id")), SqlError.DUPLICATE_COLUMN);
    }

    private static SelectStatement postgres(String sql) {
        return SelectStatement.parse(sql, SqlDialect.POSTGRES);
    }

    static AbstractThrowableAssert<?, ?> assertFails(ThrowableAssert.ThrowingCallable call, SqlError code) {
        return assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.code()).isEqualTo(code));
    }
}
