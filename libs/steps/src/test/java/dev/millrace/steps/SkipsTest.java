package dev.millrace.steps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.job.Stage;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.Cursor;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.FileMove;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.stage.Results;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.FlowStep;
import dev.millrace.sql.flow.Skips;
import dev.millrace.testing.Requests;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SkipsTest {
    private static final Dataset SOME = new Dataset(List.of(Column.text("id")), List.of());

    private static final Plan PLAN = Requests.of("""
            {kind: Query, name: refresh, sql: 'SELECT * FROM prices__csv', output: {lookupTable: prices}}
            ---
            {kind: Query, name: copy, sql: 'SELECT * FROM shops__csv', output: {file: outlets}}
            ---
            {kind: Query, name: join, sql: 'SELECT o.id FROM orders__csv o, lines__csv l, shops__csv s', output: {file: sales}}
            ---
            kind: Subscription
            name: nightly
            extract:
              - {file: prices.csv, as: prices, ifMissing: skip}
              - {file: shops.csv, as: shops, ifMissing: skip}
              - {file: 'orders*.csv', as: orders, pick: new}
              - {file: lines.csv, as: lines, ifMissing: skip, moveTo: done}
            steps: [{query: refresh}, {check: {minRows: 1}}, {query: copy}, {query: join}, {check: {minRows: 1}}]
            publish: {to: [{connection: files}]}
            load: [{dataset: prices}, {dataset: outlets}]
            """).plan();

    private static List<Extraction> without(String... skipped) {
        return Stream.of("prices", "shops", "orders", "lines")
                .map(name -> List.of(skipped).contains(name)
                        ? Extraction.whole(name, Extraction.NO_DATASET)
                        : new Extraction(
                                name,
                                SOME,
                                false,
                                name.equals("orders") ? Cursor.setByUser("1") : null,
                                name.equals("lines")
                                        ? List.of(
                                                new FileMove("files", "lines.csv", "done/lines.csv", 1, Instant.EPOCH))
                                        : List.of(),
                                List.of()))
                .toList();
    }

    private static DataFlow flowWithout(String... skipped) {
        return DataFlow.of(Skips.narrow(PLAN, Bindings.NONE, Results.NONE.withExtracts(without(skipped))));
    }

    @Test
    void aTableIsNeitherRefreshedNorLoadedFromAMissingFile() {
        DataFlow flow = flowWithout("prices");

        assertThat(flow.steps()).extracting(FlowStep::index).containsExactly(2, 3, 4);
        assertThat(flow.tablesWritten()).containsExactly("outlets");
        assertThat(flow.published()).containsExactly("outlets", "sales");
    }

    @Test
    void whatIsMadeFromItGoesTooAndNoRawExtractTakesItsPlace() {
        DataFlow flow = flowWithout("lines");

        assertThat(flow.steps()).extracting(FlowStep::index).containsExactly(0, 1, 2);
        assertThat(flow.published()).containsExactly("outlets");
    }

    @Test
    void withNothingLeftNothingIsPublished() {
        DataFlow flow = flowWithout("prices", "shops");

        assertThat(flow.published()).isEmpty();
        assertThat(flow.stages()).doesNotContain(Stage.TRANSFORM, Stage.LOOKUP);
    }

    @Test
    void cursorsAndFilesThatASkippedStepNeedsAreNotUsedUp() {
        List<Extraction> spread = Skips.spread(PLAN, Bindings.NONE, without("shops"));

        assertThat(spread)
                .filteredOn(Extraction::skipped)
                .extracting(Extraction::name)
                .containsExactly("shops", "orders", "lines");
        assertThat(spread)
                .allMatch(each -> each.cursor() == null && each.moves().isEmpty());
        assertThat(Skips.spread(PLAN, Bindings.NONE, without("prices"))).isEqualTo(without("prices"));
    }

    @Test
    void aFollowerGoesOnWithoutAStreamThatItsLeaderDidNotLeaveAndKeepsItsDelta() {
        Plan plan = Requests.of("""
        {kind: Query, name: paid, sql: 'SELECT * FROM job.payments, job.orders', inputs: [{subscription: bank, dataset: payments}], output: {file: paid}}
        ---
        {kind: Query, name: copy, sql: 'SELECT * FROM job.shops', output: {file: outlets}}
        ---
        kind: Subscription
        name: follower
        extract: [{file: 'orders*.csv', as: orders, pick: new}, {file: shops.csv, as: shops}]
        steps: [{query: paid}, {query: copy}]
        publish: {to: [{connection: files}]}
        """).plan();
        Bindings bindings = new Bindings(
                Map.of(),
                Map.of(),
                Map.of(),
                List.of(new Bindings.BoundInput(plan.query("paid").inputs().get(0), List.of(), true)));

        List<Extraction> spread = Skips.spread(
                plan, bindings, List.of(Extraction.whole("orders", SOME), Extraction.whole("shops", SOME)));

        assertThat(spread)
                .filteredOn(Extraction::skipped)
                .extracting(Extraction::name)
                .containsExactly("orders");
        assertThat(DataFlow.of(Skips.narrow(plan, bindings, Results.NONE.withExtracts(spread)))
                        .published())
                .containsExactly("outlets");
    }
}
