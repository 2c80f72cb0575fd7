package dev.millrace.transform;

import static dev.millrace.transform.TransformFixture.SHARED;
import static dev.millrace.transform.TransformFixture.csv;
import static dev.millrace.transform.TransformFixture.dataset;
import static dev.millrace.transform.TransformFixture.failure;
import static dev.millrace.transform.TransformFixture.job;
import static dev.millrace.transform.TransformFixture.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.query.Engine;
import dev.millrace.model.query.Input;
import dev.millrace.model.stage.Bindings;
import dev.millrace.sql.SqlError;
import dev.millrace.testing.Requests;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code job.x} has its types on every engine: each value is right, or the job says why not. */
class TypedDatasetsTest {
    private static final String ORDERS = """
            id:integer,freight:numeric(8;2),paid:boolean,placed:date,country
            1,99.23,true,2027-01-31,FR
            2,1007.64,false,2027-02-01,FR
            3,500.50,true,,DE
            10,8.00,,2026-12-24,US
            """;

    @ParameterizedTest
    @EnumSource(Engine.class)
    void numbersAreRankedAndAddedAsNumbers(Engine engine) {
        assertThat(rows(engine, """
                SELECT max(freight) AS top, count(*) FILTER (WHERE freight > '500') AS heavy, sum(id) AS ids,
                  count(*) FILTER (WHERE paid) AS paid, min(placed) AS since FROM job.o""", ORDERS)).isEqualTo("1007.64,2,16,2,2026-12-24\n");
    }

    @ParameterizedTest
    @EnumSource(Engine.class)
    void itIsFoundInEveryPlaceAndBesideItsText(Engine engine) {
        assertThat(rows(engine, """
                WITH o AS (SELECT o.id FROM JOB."O" WHERE job.o.freight > 1000)
                SELECT t.id || '!' AS said, typed.id + 1 AS after
                FROM o JOIN job.o AS typed USING (id) JOIN o__csv t ON CAST(t.id AS INTEGER) = o.id
                WHERE EXISTS (SELECT 1 FROM (TABLE job.o) every WHERE every.id = 10)""", ORDERS)).isEqualTo("2!,3\n");
    }

    @ParameterizedTest
    @EnumSource(Engine.class)
    void everyTypePassesThroughAJoinWithItsValueAndItsName(Engine engine) {
        Dataset input = dataset(String.join(
                ",",
                "id:integer,b:boolean,s:smallint,l:bigint,n:numeric(6;2),wide:numeric(20;0),r:real,f:double precision",
                "d:date,t:time without time zone,ts:timestamp without time zone,tz:timestamp with time zone,u:uuid",
                "y:bytea,j:jsonb,tags:text[],took:interval,ip:inet,words\n"
                        + "1,true,-7,9007199254740993,2.50,18446744073709551615,0.1,1e+20",
                "2027-01-02,03:04:05.6,2027-01-02 03:04:05,2027-01-02 03:04:05.678+00,a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11",
                "\\x00ff,\"{\"\"a\"\": 1}\",\"{a,b}\",-1 years -2 mons +3 days -04:05:06.5,10.0.0.1,\"\"\n"
                        + "2,,,,,,,,,,,,,,,,,,\n"));

        Dataset result = run(query(engine, "SELECT a.* FROM job.o a JOIN job.o b ON b.id = a.id ORDER BY a.id"), input);

        assertThat(csv(result)).isEqualTo(csv(input));
        assertThat(result.columns()).isEqualTo(input.columns());
    }

    @ParameterizedTest
    @EnumSource(Engine.class)
    void aNumericWithNoPrecisionIsNeverRounded(Engine engine) {
        String rows = rows(engine, """
                SELECT max(n) AS a, sum(n) AS b, min(coalesce(n, 7)) AS c, min(n + 1) AS d, min(n * 2) AS e,
                  min(CASE WHEN n > 0 THEN n ELSE 7 END) AS f, max(n / 4) AS g
                FROM (SELECT n FROM job.o UNION SELECT n FROM job.o) u""", "n:numeric\n0.123456789012345678901234\n1000\n");

        assertThat(Stream.of(rows.strip().split(","))
                        .map(value -> new BigDecimal(value).stripTrailingZeros().toPlainString()))
                .containsExactly(
                        "1000",
                        "1000.123456789012345678901234",
                        "0.123456789012345678901234",
                        "1.123456789012345678901234",
                        "0.246913578024691357802468",
                        "0.123456789012345678901234",
                        "250");
        assertThat(rows).hasSizeLessThan(400);
    }

    /** A dash stands for a refusal. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            integer                     | 00042                  | 42                     | 42            | 42
            numeric(7;2)                | 00042.50               | 42.50                  | 42.50         | 42.50
            date                        | 0000-00-00             | -                      | -             | -
            date                        | 2027-00-15             | -                      | -             | -
            timestamp without time zone | 0000-00-00 00:00:00    | -                      | -             | -
            date                        | infinity               | infinity               | infinity      | -
            timestamp with time zone    | -infinity              | -infinity              | -infinity     | -
            date                        | 0044-03-15 BC          | 0044-03-15 BC          | 0044-03-15 BC | -
            timestamp without time zone | 0044-03-15 10:00:00 BC | 0044-03-15 10:00:00 BC | -             | -
            time without time zone      | 24:00:00               | 24:00:00               | 24:00:00      | -
            numeric                     | NaN                    | NaN                    | -             | -
            numeric(5;2)                | NaN                    | NaN                    | -             | -
            double precision            | -Infinity              | -Infinity              | -Infinity     | -Infinity
            interval                    | -838:59:59             | -838:59:59             | -838:59:59    | -838:59:59
            numeric(65;30)              | 1234567890.500000000000000000000000000000 | 1234567890.500000000000000000000000000000 | 1234567890.5000000000000000000000000000 | 1234567890.500000000000000000000000000000
            """)
    void anOddValueIsRightOrRefusedAndOnlyIfItIsRead(
            String type, String value, String postgres, String duck, String h2) {
        String input = "id:integer,odd:%s\n1,%s\n".formatted(type, value);
        Map.of(Engine.POSTGRES, postgres, Engine.DUCKDB, duck, Engine.H2, h2).forEach((engine, expected) -> {
            if (expected.equals("-")) {
                assertThat(failure(() -> rows(engine, "SELECT odd FROM job.o", input)))
                        .as("on %s", engine)
                        .hasMessageContainingAll("job.o has a value in the column 'odd'", "'types'")
                        .hasMessageNotContaining(":00");
            } else {
                assertThat(rows(engine, "SELECT odd FROM job.o", input))
                        .as("on %s", engine)
                        .isEqualTo(expected + "\n");
            }
            assertThat(rows(engine, "SELECT id FROM job.o", input)).isEqualTo("1\n");
        });
    }

    @Test
    void aTypeThatAnEngineLacksIsNotTakenForText() {
        String input = "took:interval,tags:integer[]\n9 days,{9}\n10 days,{10}\n";

        assertThat(rows(Engine.POSTGRES, "SELECT max(took) AS a, max(tags[1]) AS b FROM job.o", input))
                .isEqualTo("10 days,10\n");
        assertThat(rows(Engine.DUCKDB, "SELECT max(took) AS a FROM job.o", input))
                .isEqualTo("10 days\n");
        for (String sql : List.of("SELECT max(took) AS a FROM job.o", "SELECT took FROM job.o ORDER BY took")) {
            assertThat(failure(() -> rows(Engine.H2, sql, input))).hasMessageContaining("holds its type, interval");
        }
        for (String value : List.of("tags[1]", "len(tags)", "tags || tags", "max(tags)")) {
            assertThat(failure(() -> rows(Engine.DUCKDB, "SELECT %s AS a FROM job.o".formatted(value), input))
                            .code())
                    .isEqualTo(SqlError.COMPARED_AS_TEXT);
        }
    }

    @ParameterizedTest
    @EnumSource(Engine.class)
    void aStepsOutputAndAParametersQueryHaveTypes(Engine engine) {
        Requests definitions = Requests.of("""
                {kind: Subscription, name: s, steps: [{query: doubled}, {query: top}],
                 parameters: [{name: most, type: queryResult, query: most}]}
                ---
                {kind: Query, name: most, engine: %1$s, sql: SELECT max(freight) AS n FROM job.o}
                ---
                {kind: Query, name: doubled, engine: %1$s, sql: 'SELECT id * 2 AS id FROM job.o WHERE freight < {{most}}', output: {file: doubled}}
                ---
                {kind: Query, name: top, engine: %1$s, sql: SELECT max(id) AS id FROM job.doubled, output: {file: result}}
                """.formatted(engine.name().toLowerCase(Locale.ROOT)));

        assertThat(csv(run(definitions, dataset(ORDERS)))).isEqualTo("id\n20\n");
    }

    @ParameterizedTest
    @EnumSource(Engine.class)
    void stackedStreamsHaveTheTypeThatHoldsThemAll(Engine engine) {
        Instant monday = Instant.parse("2027-01-04T03:04:05Z");
        Bindings.BoundInput streams = new Bindings.BoundInput(
                new Input("o", "collect", "o", "all"),
                List.of(
                        new Bindings.StoredStream("job-0", monday, dataset("n,d\n")),
                        new Bindings.StoredStream("job-1", monday, dataset("n:integer\n9\n")),
                        new Bindings.StoredStream("job-2", monday, dataset("d:date,n:bigint\n2027-01-02,10\n"))));
        Requests definitions = query(
                engine,
                "SELECT max(n) AS n, max(d) AS d, max(_stream_created_at) AS made FROM job.o",
                "inputs: [{subscription: collect, dataset: o, streams: all}]");

        Dataset result =
                SHARED.run(job(definitions, Map.of(), streams)).datasets().get("result");

        assertThat(csv(result)).isEqualTo("n,d,made\n10,2027-01-02,2027-01-04 03:04:05+00\n");
        assertThat(result.columns())
                .extracting(Column::type)
                .containsExactly("bigint", "date", "timestamp with time zone");
    }

    @ParameterizedTest
    @EnumSource(Engine.class)
    void aCastToTimeKeepsTheFractionOfASecond(Engine engine) {
        assertThat(rows(
                        engine,
                        "SELECT CAST(a AS TIME) AS t, a::time without time zone AS u FROM o__csv",
                        "a\n03:04:05.6\n"))
                .isEqualTo("03:04:05.6,03:04:05.6\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT count(*) AS n FROM job.o WHERE id >= {{v}}                                  | 2.4     | 2
            SELECT count(*) AS n FROM job.o WHERE '{{v}}' <= o.freight AND country <> {{v}}    | 99.234  | 2
            SELECT count(*) AS n FROM job.o WHERE id NOT BETWEEN {{v}} AND 9.6               | 2.4     | 3
            SELECT count(*) AS n FROM job.o WHERE id IN ({{v}}, '3')                           | 2.4     | 1
            SELECT count(*) AS n FROM o__csv WHERE CAST(id AS INTEGER) = {{v}}                 | 2.4     | 0
            SELECT count(*) AS n FROM (SELECT sum(id) AS total FROM job.o) WHERE total < {{v}} | 16.4    | 1
            SELECT sum(id * {{v}}) AS n FROM job.o                                             | 1.5     | 24.0
            SELECT max(freight) * {{v}} AS n FROM job.o                                        | -2      | -2015.28
            SELECT greatest(max(freight), {{v}}) AS n FROM job.o                               | 2000.005 | 2000.005
            SELECT max(CASE WHEN id > 99 THEN id ELSE {{v}} END) AS n FROM job.o               | 0.5     | 0.5
            SELECT max(concat({{v}}, country)) AS n FROM job.o WHERE country > {{v}}           | 007     | 007US
            SELECT max(coalesce(nullif(country, country), {{v}})) AS n FROM job.o              | 007     | 007
            """)
    void duckDbRoundsNoParameterToTheTypeBesideIt(String sql, String value, String expected) {
        Requests definitions =
                query(Engine.DUCKDB, sql, "parameters: [{name: v, type: string, value: '%s'}]".formatted(value));

        assertThat(csv(run(definitions, dataset(ORDERS)))).isEqualTo("n\n" + expected + "\n");
    }

    @ParameterizedTest
    @EnumSource(Engine.class)
    void theBuildersCriteriaAndOrdersNeedNoTypes(Engine engine) {
        Requests definitions = Requests.of("""
                {kind: Subscription, name: s, steps: [{query: q}]}
                ---
                kind: Query
                name: q
                engine: %s
                output: {file: result}
                builder:
                  select: [o.id, {column: job.o.freight, aggregate: sum}]
                  from: job.o
                  joins: [{table: job.o, as: same, match: {same.id: o.id}}]
                  where:
                    - {column: o.freight, greaterThan: "99.229", contains: "."}
                    - {column: o.id, atLeast: "0.5", lessThan: "3.4"}
                    - {column: o.country, type: text, greaterThan: "1.5"}
                    - {column: o.paid, equals: true}
                  orderBy: [{column: o.id, descending: true}]
                  limit: 2
                """.formatted(engine.name().toLowerCase(Locale.ROOT)));

        assertThat(csv(run(definitions, dataset(ORDERS)))).isEqualTo("id,freight\n3,500.50\n1,99.23\n");
    }

    @ParameterizedTest
    @EnumSource(Engine.class)
    void aPaddedTextComparesWithoutItsPadding(Engine engine) {
        assertThat(rows(
                        engine,
                        "SELECT a.code || '!' AS said FROM job.o a JOIN job.o b ON b.word = a.code JOIN job.o c ON c.code = b.word WHERE a.code = 'ab'",
                        "code:character(4),word\nab  ,ab\n"))
                .isEqualTo("ab!\n");
    }

    static String rows(Engine engine, String sql, String input) {
        return csv(run(query(engine, sql), dataset(input))).split("\n", 2)[1];
    }

    static Dataset run(Requests definitions, Dataset input) {
        return SHARED.run(job(definitions, Map.of("o", input))).datasets().get("result");
    }
}
