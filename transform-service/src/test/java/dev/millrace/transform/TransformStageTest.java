package dev.millrace.transform;

import static dev.millrace.transform.TransformFixture.SHARED;
import static dev.millrace.transform.TransformFixture.csv;
import static dev.millrace.transform.TransformFixture.dataset;
import static dev.millrace.transform.TransformFixture.execution;
import static dev.millrace.transform.TransformFixture.failure;
import static dev.millrace.transform.TransformFixture.job;
import static dev.millrace.transform.TransformFixture.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.StepReport;
import dev.millrace.model.json.Fields;
import dev.millrace.model.query.Engine;
import dev.millrace.model.query.Input;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.stage.Purpose;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.model.stage.StepResult;
import dev.millrace.model.stage.TableOutput;
import dev.millrace.reporting.ReportingError;
import dev.millrace.testing.RecordingExecution;
import dev.millrace.testing.Requests;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TransformStageTest {
    private final RecordingExecution execution = execution();
    private final Map<String, Dataset> input = Map.of("input", dataset("a\nx\nx\n"));

    @Test
    void queriesRunInOrderAcrossEnginesAndReportTheirRows() {
        Results results = SHARED.run(job(Requests.of("""
                {kind: Subscription, name: s, steps: [{query: one}, {query: one, enabled: false}, {query: two, name: shout}]}
                ---
                {kind: Query, name: one, sql: "SELECT DISTINCT a || '?' AS a FROM input__csv", output: {file: First_Pass}}
                ---
                {kind: Query, name: two, description: louder, engine: h2, sql: "SELECT a || '!' AS a FROM first_pass__csv", output: {file: result, lookupTable: loud}}
                """), input));

        assertThat(csv(results.datasets().get("result"))).isEqualTo("a\nx?!\n");
        assertThat(results.steps())
                .extracting(StepResult::report)
                .extracting(StepReport::name, StepReport::outputs, StepReport::rows, StepReport::bytesScanned)
                .containsExactly(
                        tuple("one", List.of("First_Pass.csv"), 1L, 4L),
                        tuple("shout", List.of("result.csv", "loud__t"), 1L, 3L));
        assertThat(results.tableOutputs())
                .containsExactly(new TableOutput("loud__t", results.datasets().get("result"), "two", "louder"));
    }

    @Test
    void aFailureLeavesEarlierTablesAndTheNextAttemptResumes() {
        StageRequest request = job(Requests.of("""
                {kind: Subscription, name: s, steps: [{query: one}, {query: two}]}
                ---
                {kind: Query, name: one, sql: SELECT a FROM input__csv, output: {lookupTable: kept}}
                ---
                {kind: Query, name: two, sql: SELECT missing FROM input__csv, output: {file: result}}
                """), input);
        failure(() -> SHARED.run(request, execution));
        RecordingExecution retry = execution();

        failure(() -> SHARED.run(request.with(execution.lastCheckpoint()), retry));

        assertThat(execution.lastCheckpoint().tableOutputs())
                .extracting(TableOutput::table)
                .containsExactly("kept__t");
        assertThat(retry.lastCheckpoint()).isEqualTo(execution.lastCheckpoint());
        assertThat(retry.lines()).noneMatch(line -> line.contains("'one'")).anyMatch(line -> line.contains("'two'"));
    }

    @Test
    void aQueryResultIsAParameterOfOtherQueriesAndOfLaterStages() {
        Results results = SHARED.run(job(Requests.of("""
                {kind: Subscription, name: s, steps: [{query: q}], parameters: [{name: count, type: queryResult, query: counting}]}
                ---
                {kind: Query, name: counting, engine: duckdb, sql: SELECT count(*) AS n FROM input__csv, output: {file: unused}}
                ---
                {kind: Query, name: nothing, sql: "SELECT max(a) AS m FROM input__csv WHERE {{count}} = '0'", output: {file: unused}}
                ---
                {kind: Query, name: q, sql: "SELECT {{count}} + 40 AS n, {{none}} IS NULL AS none", output: {file: result},
                 parameters: [{name: none, type: queryResult, query: nothing}]}
                """), input));

        assertThat(csv(results.datasets().get("result"))).isEqualTo("n,none\n42,true\n");
        assertThat(results.parameters()).containsEntry("counting", "2").containsEntry("nothing", null);
        assertThat(results.datasets()).containsOnlyKeys("input", "result");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT a FROM input__csv             | it gave more than one row
            SELECT a FROM input__csv WHERE false | it gave no row
            SELECT 1 AS a, 2 AS b                | it gave 2 columns
            SELECT {{p}} AS a                    | value needs value
            """)
    void aQueryResultMustBeOneValue(String sql, String reason) {
        Failure failure = failure(() -> SHARED.run(job(Requests.of("""
                {kind: Subscription, name: s, parameters: [{name: p, type: queryResult, query: value}]}
                ---
                {kind: Query, name: value, sql: "%s", output: {file: unused}}
                """.formatted(sql)), input)));

        assertThat(failure.code()).isEqualTo(TransformError.NOT_ONE_VALUE);
        assertThat(failure.getMessage()).contains(reason);
    }

    @Test
    void anEncryptedValueStaysOutOfTheLog() {
        Requests definitions = query(
                Engine.POSTGRES,
                "SELECT length({{p}}) AS n",
                "parameters: [{name: p, type: encrypted, value: canary}]");

        assertThat(csv(SHARED.run(job(definitions, Map.of()), execution)
                        .datasets()
                        .get("result")))
                .isEqualTo("n\n6\n");
        assertThat(String.join("\n", execution.lines()))
                .contains("length({{p}})")
                .doesNotContain("canary");
    }

    @Test
    void theLatestStreamHasOnlyItsOwnColumnsAndWinsOverADatasetOfItsName() {
        Requests definitions = query(
                Engine.POSTGRES,
                "SELECT * FROM input__csv",
                "inputs: [{as: input, subscription: collect, dataset: orders}]");
        Bindings.BoundInput latest = new Bindings.BoundInput(
                new Input("input", "collect", "orders", "latest"),
                List.of(new Bindings.StoredStream("job-1", Instant.EPOCH, dataset("d\nmonday\n"))));

        assertThat(csv(SHARED.run(job(definitions, input, latest)).datasets().get("result")))
                .isEqualTo("d\nmonday\n");
        assertThat(failure(() -> SHARED.run(job(definitions, input))))
                .hasMessageContaining("'collect' has left no stream of 'orders' yet; run it first");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nowhere__t   | To create it empty, upload a CSV file that has only a header as that table
            nowhere__ct  | The custom table nowhere__ct does not exist yet. To create it empty
            nowhere      | a load of no rows creates it empty
            input        | for this job's dataset, write job.input
            nowhere__csv | there are job.input
            """)
    void aMissingTableSaysWhatToDo(String table, String wayOut) {
        Failure failure = failure(() -> SHARED.run(job(query(Engine.POSTGRES, "SELECT * FROM " + table), input)));

        assertThat(failure.code()).isEqualTo(TransformError.UNKNOWN_TABLE);
        assertThat(failure.getMessage()).contains(wayOut);
    }

    @Test
    void aPreviewStopsAtItsRowLimitOrTheQuerysOwn() {
        String sql = "SELECT x FROM generate_series(1, 100) x";

        assertThat(SHARED.run(job(query(Engine.POSTGRES, sql).preview(5), input))
                        .datasets()
                        .get("result")
                        .rows())
                .isEqualTo(5);
        assertThat(SHARED.run(job(query(Engine.POSTGRES, sql, "limit: 3").preview(5), input))
                        .datasets()
                        .get("result")
                        .rows())
                .isEqualTo(3);
    }

    @ParameterizedTest
    @EnumSource
    void theEditorMayRepeatAColumn(Engine engine) {
        Requests editor = Requests.of("""
                {kind: Subscription, name: s, steps: [{query: %1$s}]}
                ---
                {kind: Query, name: %1$s, engine: %2$s, sql: "SELECT * FROM (SELECT 1 AS a) x, (SELECT 2 AS a) y", output: {file: result}}
                """.formatted(Plan.EDITOR_QUERY, Fields.spelling(engine)))
                .purpose(Purpose.PREVIEW);

        assertThat(csv(SHARED.run(job(editor, input)).datasets().get("result"))).isEqualTo("a,a\n1,2\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {file: result, lookupTable: checked} | {check: {unique: [a]}}                | other__t
            {lookupTable: checked}               | {check: {unique: [a]}}                | other__t
            {file: result, lookupTable: checked} | {check: {minRows: 1}, as: passed}, {check: {unique: [a]}} | other__t
            {file: result, lookupTable: checked} | {check: {unique: [a]}, from: input}   | other__t checked__t
            """)
    void aFailedCheckWithholdsOnlyTheTablesOfTheQueryThatItChecks(String output, String check, String saved) {
        failure(() -> SHARED.run(checked(output, check), execution));

        assertThat(execution.lastCheckpoint().tableOutputs())
                .extracting(TableOutput::table)
                .containsExactly(saved.split(" "));
    }

    @Test
    void aRetryWhoseCheckPassesSavesTheTableThatWasWithheld() {
        String output = "{file: result, lookupTable: checked}";
        failure(() -> SHARED.run(checked(output, "{check: {minRows: 3}}"), execution));

        Results retried = SHARED.run(checked(output, "{check: {minRows: 2}}").with(execution.lastCheckpoint()));

        assertThat(retried.tableOutputs()).extracting(TableOutput::table).containsExactly("other__t", "checked__t");
    }

    private StageRequest checked(String output, String check) {
        return job(Requests.of("""
                {kind: Subscription, name: s, steps: [{query: other}, {query: q}, %s]}
                ---
                {kind: Query, name: other, sql: SELECT a FROM input__csv, output: {lookupTable: other}}
                ---
                {kind: Query, name: q, sql: SELECT a FROM input__csv, output: %s}
                """.formatted(check, output)), input);
    }

    @Test
    void aLookupTableOfTooManyRowsFailsBeforeTheQueryEnds() {
        Failure failure = failure(() -> SHARED.run(job(Requests.of("""
                {kind: Subscription, name: s, steps: [{query: q}]}
                ---
                {kind: Query, name: q, engine: duckdb, sql: SELECT 1 AS k FROM range(1000000000000), output: {lookupTable: huge}}
                """), input), execution));

        assertThat(failure.code()).isEqualTo(ReportingError.LOOKUP_TOO_LARGE);
        assertThat(execution.lastCheckpoint().tableOutputs()).isEmpty();
    }
}
