package dev.millrace.steps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.job.Stage;
import dev.millrace.sql.ColumnUse;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.FlowStep;
import dev.millrace.testing.Requests;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DataFlowTest {
    private static final String QUERIES = """
            {kind: Query, name: names, sql: SELECT Name FROM HCP__csv, output: {file: Names}}
            ---
            {kind: Query, name: joined, sql: "SELECT city FROM names__csv JOIN hco__csv USING (id), codes__t, sales", output: {file: joined}}
            ---
            {kind: Query, name: matrix, sql: SELECT id FROM hcp__csv, output: {lookupTable: matrix}}
            ---
            {kind: Query, name: newest, sql: SELECT max(seen) FROM hcp__csv JOIN runs__ct ON true, output: {file: newest}}
            ---
            kind: Query
            name: history
            sql: SELECT * FROM hcp__csv
            inputs: [{subscription: other, dataset: hcp}]
            output: {file: history}
            ---
            kind: Subscription
            name: export
            """;
    private static final String HCP = "extract: [{table: hcp, connection: db}]\n";
    private static final String BOTH = "extract: [{table: hcp, connection: db}, {table: hco, connection: db}]\n";
    private static final String PUBLISH = "publish: {to: [{connection: files}]}\n";

    @Test
    void withoutStepsTheExtractsArePublishedWhole() {
        DataFlow flow = flow(BOTH + PUBLISH);

        assertThat(flow.published()).containsExactly("hcp", "hco");
        assertThat(flow.neededColumns("hcp")).isEqualTo(ColumnUse.ALL);
        assertThat(flow.stages()).containsExactly(Stage.EXTRACT, Stage.PUBLISH);
    }

    @Test
    void onlyTheOutputsThatNoLaterStepReadsArePublished() {
        DataFlow flow = flow(BOTH + PUBLISH + "steps: [{query: names}, {query: joined}]");

        assertThat(flow.published()).containsExactly("joined");
        assertThat(flow.step(1).inputs()).containsExactly("Names", "hco");
        assertThat(flow.tablesRead()).containsExactly("codes__t", "sales");
    }

    @Test
    void anExtractThatOnlyQueriesReadGivesOnlyTheirColumns() {
        DataFlow flow = flow(BOTH + PUBLISH + "steps: [{query: names}, {query: matrix}]");

        assertThat(Stream.of("id", "name", "email").filter(flow.neededColumns("hcp")::includes))
                .containsExactly("id", "name");
        assertThat(flow.extracted().stream().filter(flow::isIntermediate)).containsExactly("hcp");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "extract: [{table: hcp, connection: db, keep: true}]",
                "extract: [{table: hcp, connection: db, distinct: true}]",
                "extract: [{table: hcp, connection: db, delta: {column: changed}}]",
                HCP + "load: [{dataset: hcp}]",
                HCP + "publish: {datasets: all, to: [{connection: files}]}"
            })
    void anExtractWithAnotherUseIsStoredWhole(String subscription) {
        DataFlow flow = flow(subscription + "\nsteps: [{query: names}]");

        assertThat(flow.neededColumns("hcp")).isEqualTo(ColumnUse.ALL);
        assertThat(flow.isIntermediate("hcp")).isFalse();
    }

    @Test
    void aTabularStepReplacesTheOnlyExtractAndThenThePreviousOutput() {
        DataFlow flow =
                flow(HCP + PUBLISH + "steps: [{distinct: {}}, {query: names}, {distinct: {}, as: unique_names}]");

        assertThat(flow.steps()).extracting(FlowStep::output).containsExactly("hcp", "Names", "unique_names");
        assertThat(flow.step(2).inputs()).containsExactly("Names");
        assertThat(flow.published()).containsExactly("unique_names");
    }

    @Test
    void neitherACheckNorADisabledStepLetsARawExtractOut() {
        assertThat(flow(HCP + PUBLISH + "steps: [{query: names}, {check: {minRows: 1}, from: hcp}]")
                        .published())
                .containsExactly("Names");
        assertThat(flow(HCP + PUBLISH + "steps: [{query: names, enabled: false}]")
                        .published())
                .isEmpty();
        assertThat(flow(HCP + PUBLISH + "steps: [{check: {minRows: 1}}]").published())
                .containsExactly("hcp");
    }

    @Test
    void afterAQueryWithNoFileACheckReadsItsTableAndOtherStepsTheDatasetBefore() {
        DataFlow flow = flow(HCP + """
                steps: [{query: matrix}, {check: {unique: [id]}}, {rules: ["x = LOOKUP('codes__t', 'v', k: id)"]}]""");

        assertThat(flow.step(1).tablesRead()).containsExactly("matrix__t");
        assertThat(flow.step(2).inputs()).containsExactly("hcp");
        assertThat(flow.step(2).tablesRead()).containsExactly("codes__t");
        assertThat(flow.stages()).containsExactly(Stage.EXTRACT, Stage.TRANSFORM, Stage.LOOKUP);
    }

    @Test
    void aStreamInputHidesTheDatasetOfItsName() {
        assertThat(flow(HCP + "steps: [{query: history}]").step(0).inputs()).isEmpty();
    }

    @Test
    void aParametersQueryCountsAsAReader() {
        DataFlow flow =
                flow(HCP + "parameters: [{name: p, type: queryResult, query: newest}]\nsteps: [{query: names}]");

        assertThat(flow.neededColumns("hcp").includes("seen")).isTrue();
        assertThat(flow.tablesRead()).containsExactly("runs__ct");
    }

    @Test
    void whatIsMadeOfADeltaHoldsOnlyChanges() {
        DataFlow flow = flow("""
                extract: [{table: hcp, connection: db, delta: {column: changed}}, {table: hco, connection: db}]
                steps: [{query: names}, {changes: {key: [id]}, from: hco, as: changed}]""");

        assertThat(flow.datasets().stream().filter(flow::holdsChanges)).containsExactly("hcp", "Names", "changed");
    }

    @Test
    void testModeStillWritesLookupTablesAndAPreviewNothing() {
        String subscription = HCP + "steps: [{query: matrix}]\nload: [{dataset: hcp}]\n";

        assertThat(flow(subscription).tablesWritten()).containsExactly("hcp", "matrix__t");
        assertThat(flow(subscription + "testMode: true").tablesWritten()).containsExactly("matrix__t");
        DataFlow preview =
                DataFlow.of(Requests.of(QUERIES + subscription).preview(5).plan());
        assertThat(preview.tablesWritten()).isEmpty();
        assertThat(preview.stages()).containsExactly(Stage.EXTRACT, Stage.TRANSFORM);
    }

    private static DataFlow flow(String subscription) {
        return DataFlow.of(Requests.of(QUERIES + subscription).plan());
    }
}
