package dev.millrace.transform;

import static dev.millrace.transform.TransformFixture.csv;
import static dev.millrace.transform.TransformFixture.dataset;
import static dev.millrace.transform.TransformFixture.failure;
import static dev.millrace.transform.TransformFixture.query;
import static dev.millrace.transform.TypedDatasetsTest.rows;
import static dev.millrace.transform.TypedDatasetsTest.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.query.Engine;
import dev.millrace.sql.SqlError;
import dev.millrace.testing.Requests;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the engines make of the numbers of {@code x__csv}. Which queries are refused is TextRankingTest's subject. */
class NumbersAsTextTest {
    private static final String ORDERS =
            "id:integer,freight:numeric,country\n10,8,US\n9,1007.64,FR\n100,,FR\n2,99.2,DE\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT id FROM o__csv ORDER BY id                                                   | 2 9 10 100
            SELECT id FROM o__csv o ORDER BY o.freight DESC                                     | 100 9 2 10
            SELECT id FROM o__csv ORDER BY freight NULLS FIRST -- why                           | 100 10 2 9
            SELECT id n FROM o__csv ORDER BY country DESC, N                                    | 10 9 100 2
            SELECT id AS freight, freight AS id FROM o__csv ORDER BY freight                    | 2 9 10 100
            SELECT * FROM o__csv ORDER BY 2                                                     | 10 2 9 100
            SELECT * FROM o__csv a JOIN (SELECT id FROM o__csv) b USING (id) ORDER BY 1 DESC    | 100 10 9 2
            SELECT id, count(*) AS n FROM o__csv GROUP BY id ORDER BY id                        | 2 9 10 100
            SELECT coalesce(freight, 'none') AS f FROM o__csv GROUP BY coalesce(freight, 'none') ORDER BY f | 8 99.2 1007.64 none
            SELECT DISTINCT o.id AS "No", upper(country) FROM o__csv o ORDER BY upper(country), o.id | 2 9 100 10
            WITH c AS (SELECT id FROM o__csv) SELECT id FROM c UNION SELECT 'all' ORDER BY 1    | 2 9 10 100 all
            (SELECT id FROM o__csv) UNION ALL (SELECT '3') ORDER BY id DESC                     | 100 10 9 3 2
            SELECT DISTINCT ON (id) id, country FROM o__csv o ORDER BY o.id, country            | 2 9 10 100
            SELECT string_agg(country, '' ORDER BY id) AS s FROM o__csv                         | DEFRUSFR
            SELECT id FROM o__csv ORDER BY CAST(id AS VARCHAR)                                  | 10 100 2 9
            SELECT 0 - CAST(id AS INTEGER) * 2 id FROM o__csv ORDER BY id                       | -200 -20 -18 -4
            """)
    void anOrderThatOnlySortsGoesByValue(String sql, String firstColumn) {
        for (Engine engine : Engine.values()) {
            assertThat(rows(engine, sql, ORDERS).lines().map(row -> row.split(",")[0].replace("\"", "")))
                    .as("on %s", engine)
                    .containsExactly(firstColumn.split(" "));
        }
    }

    @ParameterizedTest
    @EnumSource(Engine.class)
    void everyDigitCountsInAnOrder(Engine engine) {
        Random random = new Random(7);
        List<BigDecimal> numbers = new ArrayList<>();
        for (String near : List.of("0", "1", "-1", "100000000000000000000", "-100000000000000000000", "0.5")) {
            for (int count = 0; count < 50; count++) {
                numbers.add(new BigDecimal(near).add(BigDecimal.valueOf(random.nextInt(41) - 20, random.nextInt(45))));
            }
        }
        String input = IntStream.range(0, numbers.size())
                .mapToObj(at -> numbers.get(at).toPlainString() + "," + at + "\n")
                .collect(Collectors.joining("", "n:numeric,place:integer\n", ""));

        assertThat(rows(engine, "SELECT place FROM o__csv ORDER BY n, place", input)
                        .lines()
                        .map(Integer::valueOf))
                .containsExactlyElementsOf(IntStream.range(0, numbers.size())
                        .boxed()
                        .sorted(Comparator.comparing(numbers::get))
                        .toList());
    }

    @ParameterizedTest
    @EnumSource(Engine.class)
    void aQuerysLimitPicksRows(Engine engine) {
        Failure failure = failure(
                () -> run(query(engine, "SELECT id FROM o__csv\nORDER BY freight DESC", "limit: 1"), dataset(ORDERS)));

        assertThat(failure.code()).isEqualTo(SqlError.COMPARED_AS_TEXT);
        assertThat(failure)
                .hasMessageContainingAll("Query 'q'", "Line 2, column 10", "'freight' of o__csv", "read job.o");
    }

    @ParameterizedTest
    @EnumSource(Engine.class)
    void aFilesNumbersAreNotRankedAsTextWhereTypesArePromised(Engine engine) {
        Dataset file = new Dataset(
                List.of(Column.text("n").lookingNumeric(true)),
                dataset("n\n1007.64\n99.23\n8\n").parts());
        String highest = "SELECT max(n) AS n FROM job.o";

        Dataset sorted = run(query(engine, "SELECT n FROM job.o ORDER BY n"), file);

        assertThat(csv(sorted)).isEqualTo("n\n8\n99.23\n1007.64\n");
        assertThat(sorted.columns()).isEqualTo(file.columns());
        assertThat(failure(() -> run(query(engine, highest), file)))
                .hasFieldOrPropertyWithValue("code", SqlError.COMPARED_AS_TEXT)
                .hasMessageContaining("'types' on the extract");
        assertThat(csv(run(query(engine, highest.replace("job.o", "o__csv")), file)))
                .isEqualTo("n\n99.23\n");
    }

    @Test
    void duckDbSortsByAllColumns() {
        assertThat(rows(Engine.DUCKDB, "FROM o__csv SELECT country, id ORDER BY ALL DESC", ORDERS))
                .isEqualTo("US,10\nFR,100\nFR,9\nDE,2\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{query: copy}",
                "{query: copy}, {mapHeaders: {columns: [id], to: [ID]}}",
                "{findReplace: {find: US, replace: USA}}",
                "{rules: ['country = id', 'id = coalesce(country, ''0'')']}",
                "{selectColumns: {columns: [id, freight]}}, {mapHeaders: {columns: [id], to: [n]}},"
                        + " {unpivot: {columns: [n, freight], nameColumn: kind, valueColumn: id}},"
                        + " {filter: {action: keep, all: [{column: kind, equals: n}]}}"
            })
    void aNumberIsStillOneAfterStepsMadeItText(String steps) {
        assertThat(failure(() -> after(steps, "SELECT max(id) AS id FROM job.o")))
                .hasMessageContaining("an earlier step made text of its numbers");
        assertThat(after(steps, "SELECT id FROM o__csv ORDER BY id")).isEqualTo("id\n2\n9\n10\n100\n");
        assertThat(after(steps + ", {sort: {by: [id]}}", "SELECT id FROM job.o"))
                .isEqualTo("id\n2\n9\n10\n100\n");
    }

    @Test
    void aRuleRanksNoNumberAsTextAndRoundsNone() {
        String select = "SELECT big FROM job.o";

        assertThat(failure(() -> after("{rules: [\"big = freight > '500'\"]}", select))
                        .code())
                .isEqualTo(SqlError.COMPARED_AS_TEXT);
        assertThat(failure(() -> after("{rules: [\"big = (freight || '00000001')::numeric\"]}", select)))
                .hasMessageContaining("DECIMAL(38,18)");
        assertThat(after("{rules: [\"big = freight::numeric > 500 AND country > 'E'\"]}", select))
                .isEqualTo("big\nfalse\ntrue\n\nfalse\n");
    }

    private static String after(String steps, String sql) {
        Requests definitions = Requests.of("""
                kind: Subscription
                name: s
                extract: [{table: o, connection: shop}]
                steps: [%s, {query: q}]
                ---
                {kind: Connection, name: shop, type: postgres, url: 'jdbc:postgresql://db/shop', user: u, password: p}
                ---
                {kind: Query, name: copy, sql: SELECT * FROM o__csv, output: {file: o}}
                ---
                {kind: Query, name: q, sql: '%s', output: {file: result}}
                """.formatted(steps, sql));
        return csv(run(definitions, dataset(ORDERS)));
    }
}
