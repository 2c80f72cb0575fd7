package dev.millrace.config.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Editor;
import dev.millrace.config.flow.FlowView.PartView;
import dev.millrace.config.flow.FlowView.StageView;
import dev.millrace.model.subscription.Outcome;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.model.subscription.Triggers;
import org.junit.jupiter.api.Test;

class FlowViewTest {
    private static final Definitions DEFINITIONS = Definitions.BUILT_IN.with(Editor.parse("""
            kind: Query
            name: accounts
            sql: SELECT * FROM hcp__csv, codes__t, before__csv
            inputs: [{as: before, subscription: export, dataset: Accounts}]
            output: {file: Accounts, lookupTable: accounts}
            ---
            kind: Subscription
            name: export
            extract: [{table: hcp, connection: master}]
            steps: [{query: accounts}, {distinct: {}, name: once}]
            publish: {to: [{connection: files, path: out}]}
            load: [{dataset: Accounts, table: crm}]
            ---
            {kind: Subscription, name: alarm, triggers: {after: [{subscription: export, outcome: failed}]}}
            """));

    private final FlowView flow = FlowView.of(DEFINITIONS.get(Subscription.class, "export"), DEFINITIONS);

    @Test
    void eachStageTakesWhatTheOneBeforeGives() {
        assertThat(flow.stages())
                .extracting(stage -> "%s %s -> %s".formatted(stage.name().label(), stage.inputs(), stage.outputs()))
                .containsExactly(
                        "extract [master:hcp] -> [job.hcp]",
                        "transform [job.hcp, codes__t, export/Accounts@latest] -> [job.accounts, accounts__t]",
                        "lookup [accounts__t] -> [accounts__t]",
                        "publish [job.accounts] -> [Accounts.csv, crm]");
    }

    @Test
    void namesThePartsAndTheFollowers() {
        assertThat(flow.stages())
                .flatExtracting(StageView::parts)
                .extracting(PartView::name)
                .containsExactly("hcp", "accounts", "once", "accounts__t", "files:out", "crm");
        assertThat(flow.followers()).containsExactly(new Triggers.After("alarm", Outcome.FAILED));
    }
}
