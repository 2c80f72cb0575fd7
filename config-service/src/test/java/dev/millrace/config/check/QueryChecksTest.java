package dev.millrace.config.check;

import static dev.millrace.config.ReportingFixture.REPORTING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.config.definition.DefinitionCheck;
import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Editor;
import dev.millrace.config.definition.Review;
import dev.millrace.config.syntax.Syntax;
import dev.millrace.model.definition.Definition;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What saving says of a query, and of the subscriptions that run it. */
class QueryChecksTest {
    private static final List<DefinitionCheck> CHECKS = List.of(
            new SqlCheck(new Syntax(REPORTING)),
            new TableCheck(REPORTING),
            new InputCheck(),
            new ParameterCheck(),
            new StepCheck(),
            new FlowCheck(),
            new UnmaskingCheck());
    private static final String PLAIN = "sql: SELECT 1 AS n, output: {file: result}";
    private static final String EXTRACTS = """
            extract: [{table: a, connection: db, delta: {column: at}, keep: true}, {table: b, connection: db, delta: {column: at}, keep: true},
                      {table: c, connection: db}]""";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            sql: DELETE FROM hcp                              | error sql NOT_A_SELECT
            sql: SELECT a FROM input__csv WHERE               | error sql SQL_SYNTAX
            sql: "SELECT h.id, o.id FROM h__csv h, o__csv o"  | error sql DUPLICATE_COLUMN
            sql: SELECT a FROM input__csv LIMIT 10            | error sql TOP_LEVEL_LIMIT
            sql: SELECT a FROM codes__t                       | warning sql UNKNOWN_TABLE
            sql: "SELECT {{p}} AS a"                          | warning sql UNKNOWN_PARAMETER
            sql: "SELECT {{job.id}} AS a"                     |
            builder: {from: a__csv, limit: 10}                |
            builder: {from: a__csv, select: [a.id, a.id]}     | error builder DUPLICATE_COLUMN
            builder: {from: a__csv, select: [{expression: "1, 2"}]}                             | error builder NOT_AN_EXPRESSION
            sql: SELECT 1, parameters: [{name: p, type: queryResult, query: gone}]              | error parameters[0].query UNKNOWN_QUERY
            sql: "SELECT {{p}}", parameters: [{name: p, type: queryResult, query: q}]           | error parameters PARAMETER_CYCLE
            sql: SELECT 1, parameters: [{name: p, type: encrypted}]                             | warning parameters[0].value SECRET_NEEDED
            sql: SELECT 1, parameters: [{name: p, type: relativeDate, value: {period: day, format: YYYY-MM-DD}}] | warning parameters[0].value.format LITERAL_IN_FORMAT
            sql: SELECT 1, parameters: [{name: p, type: relativeDate, value: {period: day, format: "'DD'-yyyy-MM-dd"}}] |
            sql: SELECT 1, inputs: [{subscription: gone, dataset: c}]                           | error inputs[0].subscription UNKNOWN_SUBSCRIPTION
            sql: SELECT 1, inputs: [{subscription: s, dataset: d}]                              | error inputs[0].dataset UNKNOWN_DATASET
            sql: SELECT 1, inputs: [{subscription: s, dataset: c, streams: newest}]             | error inputs[0].streams INVALID_VALUE
            sql: SELECT * FROM c__csv, inputs: [{subscription: s, dataset: c, streams: all}]    |
            """)
    void judgesAQuery(String fields, @Nullable String expected) {
        assertFindings(review(query("q", fields + ", output: {file: result}"), subscription("s", EXTRACTS)), expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT * FROM a__csv JOIN c__csv USING (id)         | file        |
            SELECT * FROM a__csv UNION SELECT * FROM b__csv     | file        |
            SELECT * FROM a__csv JOIN b__csv USING (id)         | file        | error steps[0] JOINS_DELTAS
            SELECT * FROM d__csv                                | file        | error steps[0] UNKNOWN_DATASET
            SELECT * FROM sales                                 | file        | warning steps[0] READS_OWN_LOAD
            SELECT {{p}}                                        | file        | error parameters UNKNOWN_PARAMETER
            SELECT * FROM c__csv                                | lookupTable |
            SELECT * FROM a__csv                                | customTable | error steps[0] DELTA_NOT_MERGED
            SELECT * FROM x__t UNION ALL SELECT * FROM a__csv   | lookupTable | error steps[0] DELTA_NOT_MERGED
            SELECT * FROM x__t WHERE k NOT IN (SELECT k FROM a__csv) UNION ALL SELECT * FROM a__csv         | lookupTable |
            SELECT t.* FROM x__t t LEFT JOIN a__csv d ON d.k = t.k WHERE d.k IS NULL UNION ALL TABLE a__csv | lookupTable |
            """)
    void judgesWhatAStepsQueryReads(String sql, String output, @Nullable String expected) {
        Review review = review(
                subscription("s", EXTRACTS + ", steps: [{query: q}], load: [{dataset: c, table: sales}]"),
                query("q", "sql: '%s', output: {%s: x}".formatted(sql, output)));

        assertFindings(review, expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            steps: [{query: gone, enabled: false}]                 | error steps[0].query UNKNOWN_QUERY
            steps: [{query: inbound}]                              | error steps[0].query WRONG_DIRECTION
            steps: [{query: inbound}], type: source                |
            steps: [{query: q}, {query: q}]                        | warning steps[1] OUTPUT_REPLACED
            steps: [{query: q}, {distinct: {}}, {distinct: {}}]    |
            steps: [{distinct: {}}]                                | error steps[0].from MISSING_FIELD
            steps: [{stack: {with: [d]}, from: c}]                 | error steps[0] UNKNOWN_DATASET
            steps: [{distinct: {}, from: c, as: C}]                | error steps[0] DUPLICATE_NAME
            steps: [{changes: {key: [id]}, from: c}]               |
            steps: [{distinct: {}, from: a, as: d}, {changes: {key: [id]}}]   | error steps[1] CHANGES_ON_DELTA
            steps: [{insertColumn: {name: y, value: "{{year}}"}, from: c}]    | error steps[0].insertColumn.value UNKNOWN_PARAMETER
            triggers: {schedule: {cron: "0 0 * * *", parameters: {year: 1}}}  | error triggers.schedule[0].parameters UNKNOWN_PARAMETER
            parameters: [{name: p, type: string}], triggers: {schedule: {cron: "0 0 * * *"}} | error triggers.schedule[0].parameters INVALID_PARAMETER
            parameters: [{name: p, type: encrypted, value: x}], triggers: {schedule: {cron: "0 0 * * *", parameters: {p: y}}} | error triggers.schedule[0].parameters INVALID_PARAMETER
            """)
    void judgesASubscription(String fields, @Nullable String expected) {
        assertFindings(
                review(
                        subscription("s", EXTRACTS + ", " + fields),
                        query("q", PLAIN),
                        query("inbound", PLAIN + ", direction: inbound")),
                expected);
    }

    @Test
    void aPeriodTakesNoEncryptedParameter() {
        String fields =
                "extract: [{table: t, connection: db, created: {column: d, from: '{{k}}'}}], parameters: [{name: k, type: %s, value: '2027-01-02'}]";

        assertFindings(
                review(subscription("s", fields.formatted("encrypted"))),
                "error extract[0].created.from INVALID_PARAMETER");
        assertFindings(review(subscription("s", fields.formatted("string"))), null);
    }

    @Test
    void onlyAQueryThatIsAStepNeedsAnOutput() {
        String query = query("q", "sql: SELECT 1 AS n");
        String asParameter = subscription("s", "parameters: [{name: p, type: queryResult, query: q}]");
        String asStep = subscription("s", "steps: [{query: q}]");

        assertFindings(review(query, asParameter), null);
        assertFindings(review(asParameter, query), null);
        assertFindings(review(query, asStep), "error output NO_OUTPUT");
        assertFindings(review(asStep, query), "error steps[0].query NO_OUTPUT");
    }

    @Test
    void anExtractCannotWaitForAQuerysResult() {
        Review review = review(
                subscription(
                        "s",
                        "parameters: [{name: p, type: queryResult, query: q}], extract: [{table: a, connection: db, filter: 'id > {{p}}'}]"),
                query("q", PLAIN));

        assertFindings(review, "error extract[0].filter INVALID_PARAMETER");
    }

    @Test
    void aTableThatAnEarlierStepWritesNeedsNoWarning() {
        String reader = query("reader", "sql: SELECT * FROM x__t, output: {file: result}");
        String writer = query("writer", "sql: SELECT 1 AS n, output: {lookupTable: x}");

        assertFindings(review(reader, writer, subscription("s", "steps: [{query: writer}, {query: reader}]")), null);
        assertFindings(
                review(reader, writer, subscription("s", "steps: [{query: reader}, {query: writer}]")),
                "warning sql UNKNOWN_TABLE");
    }

    @Test
    void warnsWhenASubscriptionStopsMakingAStreamThatAQueryReads() {
        Review review =
                review(subscription("s", EXTRACTS), query("q", PLAIN + ", inputs: [{subscription: s, dataset: d}]"));

        assertFindings(review, "warning  STREAM_ENDS");
    }

    @Test
    void onlyAnAdminMayReachUnmaskedRowsByAnyRoute() {
        String unmasked = query("clear", PLAIN + ", unmasked: true");
        String source = subscription("source", "extract: [{table: a, connection: db, maskOptOuts: false}]");
        String indirect = query("q", PLAIN + ", parameters: [{name: p, type: queryResult, query: clear}]");

        assertThat(review(unmasked).adminAction()).isPresent();
        assertThat(review(subscription("s", "steps: [{query: q}]"), indirect, unmasked)
                        .adminAction())
                .get()
                .asString()
                .contains("Query 'clear'");
        assertThat(review(query("q", PLAIN + ", inputs: [{subscription: source, dataset: a}]"), source)
                        .adminAction())
                .isPresent();
        assertThat(review(subscription("s", "triggers: {after: [{subscription: source}]}"), source)
                        .adminAction())
                .isEmpty();
    }

    @Test
    void unmaskingASubscriptionWarnsOfTheQueriesThatAlreadyReadItsStreams() {
        String reader = query("q", PLAIN + ", inputs: [{subscription: source, dataset: a}]");

        assertFindings(review(subscription("source", "extract: [{table: a, connection: db}]"), reader), null);
        assertFindings(
                review(subscription("source", "extract: [{table: a, connection: db, maskOptOuts: false}]"), reader),
                "warning  UNMASKS_STREAMS");
    }

    @Test
    void aTableThatIsMissingIsToldWhatFillsIt() {
        Review review = review(
                query("q", "sql: SELECT * FROM sales JOIN codes__t USING (id), output: {file: result}"),
                subscription("s", EXTRACTS + ", load: [{dataset: c, table: sales}]"));

        assertThat(review.warnings())
                .satisfiesExactlyInAnyOrder(
                        sales -> assertThat(sales.message()).contains("'sales'", "Subscription 's' loads it"),
                        codes -> assertThat(codes.message()).contains("codes__t", "only a header"));
    }

    private static String query(String name, String fields) {
        return "{kind: Query, name: %s, %s}".formatted(name, fields);
    }

    private static String subscription(String name, String fields) {
        return "{kind: Subscription, name: %s, %s}".formatted(name, fields);
    }

    /** Reviews the first definition among the others. */
    private static Review review(String... documents) {
        List<Definition> definitions = Editor.parse(String.join("\n---\n", documents));
        Review review = new Review(Definitions.BUILT_IN.with(definitions));
        CHECKS.forEach(check -> check.check(definitions.get(0), review));
        return review;
    }

    private static void assertFindings(Review review, @Nullable String expected) {
        assertThat(Findings.of(review))
                .containsExactlyElementsOf(Stream.ofNullable(expected).toList());
    }
}
