package dev.millrace.transform;

import static dev.millrace.transform.TransformFixture.SHARED;
import static dev.millrace.transform.TransformFixture.csv;
import static dev.millrace.transform.TransformFixture.dataset;
import static dev.millrace.transform.TransformFixture.failure;
import static dev.millrace.transform.TransformFixture.job;
import static dev.millrace.transform.TransformFixture.query;
import static dev.millrace.transform.TransformFixture.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.json.Fields;
import dev.millrace.model.query.Engine;
import dev.millrace.model.query.Input;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.OptOuts;
import dev.millrace.sql.SqlError;
import dev.millrace.testing.Requests;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a query means, and how its result is written, on any engine. */
public abstract class EngineContract {
    private static final String TYPED_ROWS = """
            true,-7,9007199254740993,2.50,0.1,1e+20,2027-01-02,03:04:05.6,2027-01-02 03:04:05,2027-01-02 03:04:05.678+00,a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11,\\x00ff,"{""a"": 1}",0.123456789012345678901234
            ,,,,,,,,,,,,,
            """;
    private static final String TYPED_HEADER =
            "b:boolean,i:integer,l:bigint,n:numeric(6;2),r:real,f:double precision,d:date,t:time without time zone,"
                    + "ts:timestamp without time zone,tz:timestamp with time zone,u:uuid,y:bytea,j:jsonb,big:numeric\n";

    protected abstract Engine engine();

    @Test
    void valuesComeThroughUnchanged() {
        String rows = "id,s\n\uFEFF1,\n2,\"\"\n3,NULL\n4,\" a,\"\"b\"\"\r\nZoë\\ \"\n5,#N/A\n6, 😀 \n7,\\N\n";

        assertThat(select("SELECT * FROM input__csv", rows)).isEqualTo(rows);
    }

    @Test
    void aSingleColumnKeepsItsNullsAndTheEndMarkerOfCopy() {
        String rows = "a\n\nx\n\"\\.\"\n\"\"\n\n";

        assertThat(select("SELECT a FROM input__csv", rows)).isEqualTo(rows);
    }

    @Test
    void aValueOfSeveralMegabytesIsRead() {
        assertThat(select(
                        "SELECT length(a) AS n FROM input__csv",
                        "a\n" + "x,".repeat(2_000_000).transform(text -> '"' + text + "\"\n")))
                .isEqualTo("n\n4000000\n");
    }

    @Test
    void anEmptyInputGivesAHeader() {
        assertThat(select("SELECT b, a FROM input__csv", "a,b\n")).isEqualTo("b,a\n");
    }

    @Test
    void partsAreReadInOrder() {
        Dataset first = dataset("a\n3\n1\n");
        Dataset parts = new Dataset(
                first.columns(),
                List.of(
                        first.parts().get(0),
                        dataset("a\n").parts().get(0),
                        dataset("a\n2\n").parts().get(0)));

        assertThat(csv(result(query(engine(), "SELECT a FROM input__csv"), parts)))
                .isEqualTo("a\n3\n1\n2\n");
    }

    @Test
    void columnsAreFoundInAnyCaseAndHeadersSpelledAsWritten() {
        assertThat(select(
                        "SELECT \"SE_designation__c\" AS designation, \"2_name\" AS \"Product Name\", \"a__r.B__c\" AS ID, Market, value, year FROM Input__CSV",
                        "SE_DESIGNATION__C,2_name,a__r.b__c,MARKET,Value,Year\nMD,Cholecap,007,Utah,v,y\n"))
                .isEqualTo("designation,Product Name,ID,Market,value,year\nMD,Cholecap,007,Utah,v,y\n");
    }

    @Test
    void longNamesStayWholeAndDistinct() {
        String rows = "Id,%1$sa,%1$sb\n1,,\"\"\n".formatted("x".repeat(70));

        assertThat(select("SELECT * FROM input__csv", rows)).isEqualTo(rows);
    }

    @Test
    void theTextOfADatasetIsTextAndItsNumbersSortByValue() {
        Dataset result = result(query(engine(), "SELECT n FROM input__csv ORDER BY n"), dataset("n:integer\n9\n10\n"));

        assertThat(csv(result)).isEqualTo("n\n9\n10\n");
        assertThat(result.columns()).extracting(Column::type).containsExactly("text");
    }

    @Test
    void typedResultsAreWrittenAlikeAndBearPostgresTypeNames() {
        Dataset result = result(query(engine(), """
                SELECT a = '1' AS b, 7 / 2 AS q, CAST(a AS BIGINT) AS l, CAST(a AS DECIMAL(9,2)) AS n, CAST('-0.5' AS DECIMAL(2,2)) AS half,
                  CAST('2027-01-02' AS DATE) AS d, CAST('2027-01-02 03:04:05.600' AS TIMESTAMP) AS ts,
                  CAST('2027-01-02 05:04:05.678+02' AS TIMESTAMPTZ) AS tz, CAST('03:04:05' AS TIME) AS t,
                  INTERVAL '1' DAY AS one, INTERVAL '-14' MONTH AS back, INTERVAL '90' MINUTE AS minutes,
                  ARRAY[a, 'b c', '', NULL, 'x"y'] AS list
                FROM input__csv"""), dataset("a\n1\n"));

        assertThat(csv(result).lines().skip(1))
                .containsExactly(
                        "true,3,1,1.00,-0.50,2027-01-02,2027-01-02 03:04:05.6,2027-01-02 03:04:05.678+00,03:04:05,1 day,-1 years -2 mons,01:30:00,"
                                + "\"{1,\"\"b c\"\",\"\"\"\",NULL,\"\"x\\\"\"y\"\"}\"");
        assertThat(result.columns())
                .extracting(column -> column.type().replaceFirst("^interval.*", "interval"))
                .containsExactly(
                        "boolean",
                        "integer",
                        "bigint",
                        "numeric(9,2)",
                        "numeric(2,2)",
                        "date",
                        "timestamp without time zone",
                        "timestamp with time zone",
                        "time without time zone",
                        "interval",
                        "interval",
                        "interval",
                        "text[]");
    }

    @Test
    void aNumericOrFloatWithNoPrecisionKeepsItsDigits() {
        assertThat(select("""
                SELECT CAST(sum(CAST(dec AS NUMERIC)) AS DECIMAL(12,6)) AS total, CAST(max(dec::decimal) AS DECIMAL(9,2)) AS rounded,
                  max(CAST(big AS FLOAT)) AS float
                FROM input__csv WHERE CAST(dec AS NUMERIC) > 0""", "dec,big\n1.2346,1\n0.0004,16777217.25\n"))
                .isEqualTo("total,rounded,float\n1.235000,1.23,16777217.25\n");
    }

    @Test
    void floatingPointNumbersHaveTheirShortestSpelling() {
        String rows =
                "f,r\n0,0\n100,100\n-0.1,-0.1\n0.0001,0.0001\n1.5e-05,1.5e-05\n100000000000000,100000\n1e+15,1e+06\n-1.234567890123456e+15,1.234567e+06\n"
                        + "0.30000000000000004,1e+10\n2.5e+100,3.4e+38\nNaN,NaN\nInfinity,-Infinity\n";

        assertThat(select("SELECT CAST(f AS DOUBLE PRECISION) AS f, CAST(r AS REAL) AS r FROM input__csv", rows))
                .isEqualTo(rows);
    }

    @Test
    void textSortsByCodePointWithNullsAsTheHighest() {
        String rows = "a\nb\n\né\nZ\ni\n";

        assertThat(select("SELECT upper(a) AS u FROM input__csv ORDER BY a", rows))
                .isEqualTo("u\nZ\nB\nI\nÉ\n\n");
        assertThat(select("SELECT a FROM input__csv ORDER BY a DESC", rows)).isEqualTo("a\n\né\ni\nb\nZ\n");
    }

    @Test
    void joinsGroupsWindowsAndSubqueriesAgree() {
        String rows = "id,boss,pay\n1,,10\n2,1,5\n3,1,7\n4,2,1\n5,9,2\n";

        assertThat(select("""
                WITH teams AS (SELECT boss, sum(CAST(pay AS INTEGER)) AS total FROM input__csv GROUP BY boss)
                SELECT e.id, b.pay AS boss_pay, t.total, row_number() OVER (PARTITION BY e.boss ORDER BY e.id DESC) AS place,
                  (SELECT count(*) FROM input__csv p WHERE p.boss = e.boss) AS peers
                FROM input__csv e LEFT JOIN input__csv b ON b.id = e.boss AND b.pay IN ('10', '5') LEFT JOIN teams t ON t.boss = e.id
                WHERE e.id IN (SELECT id FROM input__csv WHERE pay <> '7') ORDER BY e.id; -- done""", rows))
                .isEqualTo("id,boss_pay,total,place,peers\n1,,12,1,0\n2,10,1,1,2\n4,5,,1,1\n5,,,1,1\n");
    }

    @Test
    void aJoinOfLargeInputsIsNotQuadratic() {
        String rows = IntStream.range(0, 60_000)
                .mapToObj(n -> n + "," + n % 2 + "," + n / 2 + "\n")
                .collect(Collectors.joining("", "id,side,pair\n", ""));

        assertThat(select("""
                SELECT count(*) AS n FROM input__csv a JOIN input__csv b ON b.side = a.side AND b.pair = a.pair
                LEFT JOIN input__csv c ON c.id = b.pair WHERE CAST(a.side AS INTEGER) + 1 = 1 AND CAST(b.side AS INTEGER) + 2 = 2""", rows)).isEqualTo("n\n30000\n");
    }

    @Test
    void limitTakesTheFirstRowsOfTheOrder() {
        assertThat(csv(result(
                        query(engine(), "SELECT a FROM input__csv ORDER BY a DESC", "limit: 2"),
                        dataset("a\n1\n3\n2\n"))))
                .isEqualTo("a\n3\n2\n");
    }

    @Test
    void aParameterIsAValueAndNeverSql() {
        Requests definitions = query(
                engine(),
                "SELECT a FROM input__csv WHERE a = {{who}} AND a = '{{who}}' AND length(a) > {{n}} AND {{on}}",
                "parameters: [{name: who, type: string, value: \"O'Neil' OR '1'='1?\"}, {name: n, type: string, value: '2'}, {name: 'on', type: boolean, value: true}]");

        assertThat(csv(result(definitions, dataset("a\nxyz\nO'Neil' OR '1'='1?\n"))))
                .isEqualTo("a\nO'Neil' OR '1'='1?\n");
    }

    @Test
    void reportingAndCustomTablesKeepTheirValues() {
        String expected = TYPED_HEADER.replaceAll(":[^,\n]*", "") + TYPED_ROWS;
        for (String suffix : List.of("", "__ct")) {
            assertThat(select("SELECT * FROM " + table(suffix, dataset(TYPED_HEADER + TYPED_ROWS), null), "a\n"))
                    .isEqualTo(expected);
        }
    }

    @Test
    void aFileJoinsTypedTablesAndALookupTable() {
        String amounts = table("", dataset("id:bigint,amount:numeric(6;2),unused\n1,2.50,x\n2,9.00,y\n"), null);
        String names = table("__t", dataset("id:integer,Name\n1,one\n"), null);

        assertThat(select(
                        "SELECT r.amount * 2 AS twice, n.name FROM input__csv i JOIN %s r ON r.id = CAST(i.a AS INTEGER) JOIN %s n ON n.id = i.a"
                                .formatted(amounts, names),
                        "a\n1\n"))
                .isEqualTo("twice,name\n5.00,one\n");
    }

    @Test
    void optedOutRecordsAreMaskedUnlessTheQuerySaysOtherwise() {
        String people = table(
                "",
                dataset("id:integer,name,age:integer\n1,Ana,30\n2,Mei,40\n"),
                new OptOuts(List.of("id"), dataset("id:integer\n2\n")));
        String sql = "SELECT * FROM " + people + " ORDER BY id";

        assertThat(select(sql, "a\n")).isEqualTo("id,name,age\n1,Ana,30\n2,Data Privacy,\n");
        assertThat(select("SELECT id FROM " + people + " WHERE name = 'Mei' OR age = 40", "a\n"))
                .isEqualTo("id\n");
        assertThat(csv(result(query(engine(), sql, "unmasked: true"), dataset("a\n"))))
                .isEqualTo("id,name,age\n1,Ana,30\n2,Mei,40\n");
    }

    @Test
    void tablesAreReadAsAnEarlierStepWroteThem() {
        String lookup = table("__t", dataset("n\nstored\n"), null);
        Requests definitions = Requests.of("""
                {kind: Subscription, name: s, steps: [{query: write}, {query: read}]}
                ---
                {kind: Query, name: write, engine: %1$s, sql: 'SELECT CAST(a AS DECIMAL(4,1)) AS n FROM input__csv', output: {lookupTable: %2$s, customTable: %2$s}}
                ---
                {kind: Query, name: read, engine: %1$s, sql: "SELECT t.n || '!' AS said, c.n * 2 AS twice FROM %2$s__t t, %2$s__ct c", output: {file: result}}
                """.formatted(Fields.spelling(engine()), lookup.replace("__t", "")));

        assertThat(csv(result(definitions, dataset("a\n1.5\n")))).isEqualTo("said,twice\n1.5!,3.0\n");
    }

    @Test
    void allStreamsAreStackedByColumnNameWithTheirOrigin() {
        Instant monday = Instant.parse("2027-01-04T03:04:05.600Z");
        Bindings.BoundInput streams = new Bindings.BoundInput(
                new Input("orders", "collect", "orders", "all"),
                List.of(
                        new Bindings.StoredStream("job-0", monday, dataset("d\n")),
                        new Bindings.StoredStream("job-1", monday, dataset("d\na\n")),
                        new Bindings.StoredStream("job-2", monday.plusSeconds(60), dataset("d\nb\n")),
                        new Bindings.StoredStream("job-3", monday.plusSeconds(120), dataset("extra,D\nx,c\n"))));
        Requests definitions = query(
                engine(),
                "SELECT * FROM orders__csv ORDER BY d",
                "inputs: [{subscription: collect, dataset: orders, streams: all}]");

        assertThat(csv(SHARED.run(job(definitions, Map.of(), streams))
                        .datasets()
                        .get("result")))
                .isEqualTo("""
                d,extra,_stream_id,_stream_created_at
                a,,job-1,2027-01-04 03:04:05.6+00
                b,,job-2,2027-01-04 03:05:05.6+00
                c,x,job-3,2027-01-04 03:06:05.6+00
                """);
    }

    @Test
    void aRepeatedColumnBehindAStarIsRefused() {
        assertThat(failure(() -> select("SELECT * FROM input__csv x JOIN input__csv y ON x.a = y.a", "a\n1\n"))
                        .code())
                .isEqualTo(SqlError.DUPLICATE_COLUMN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"nme", "i.nme"})
    void anUnknownColumnListsTheOnesThereAre(String column) {
        Failure failure = failure(() -> select("SELECT " + column + " FROM input__csv i", "id,Full Name\n1,Ann\n"));

        assertThat(failure.code()).isEqualTo(CommonError.UNKNOWN_COLUMN);
        assertThat(failure.getMessage()).contains("nme").endsWith("input__csv has 'id', 'Full Name'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT sum(a) AS n FROM input__csv                      | write CAST(a AS DECIMAL
            SELECT a FROM input__csv WHERE b > 1                    | write CAST(b AS DECIMAL
            SELECT a FROM input__csv WHERE a = "USA"                | single quotes: 'USA'
            SELECT CAST(a AS DECIMAL(9,2)) * CAST({{rate}} AS DECIMAL(3,2)) AS n FROM input__csv | the parameter 'rate'
            SELECT a FROM input__csv WHERE CAST(a AS DECIMAL(9,2)) > {{rate}} | the parameter 'rate'
            """)
    void aCommonMistakeGetsItsWayOut(String sql, String advice) {
        Requests definitions = query(engine(), sql, "parameters: [{name: rate, type: string, value: '0,2'}]");

        assertThat(failure(() -> result(definitions, dataset("a,b\n1.5,none\n")))
                        .getMessage())
                .contains(advice);
    }

    @Test
    void anErrorNamesTheQueryAndGivesTheEnginesReason() {
        Failure failure = failure(() -> select("SELECT CAST(a AS INTEGER) AS n FROM input__csv", "a\ntwelve\n"));

        assertThat(failure.code()).isEqualTo(TransformError.QUERY_FAILED);
        assertThat(failure.getMessage())
                .startsWith("Query 'q' failed on " + Fields.spelling(engine()))
                .contains("twelve")
                .doesNotContain("COPY");
    }

    protected String select(String sql, String input) {
        return csv(result(query(engine(), sql), dataset(input)));
    }

    private static Dataset result(Requests definitions, Dataset input) {
        return SHARED.run(job(definitions, Map.of("input", input))).datasets().get("result");
    }
}
