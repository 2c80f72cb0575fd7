package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.model.json.YamlText;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Streams, relative dates, the builder and the calls around them, through the five services. */
class QueryFeaturesTest extends SystemTest {
    @Test
    void theStreamsExampleReportsLastFiscalQuarterFromEveryCollection() throws IOException {
        apply(example("streams/orders.yaml"));
        upload("streams-example/orders.csv", Files.readString(example("streams/monday.csv")));
        Job monday = run("collect_orders");
        upload("streams-example/orders.csv", Files.readString(example("streams/tuesday.csv")));
        Job tuesday = run("collect_orders");

        Job report = run("quarterly_revenue");

        assertThat(file(report, "revenue.csv")).isEqualTo(Files.readString(example("streams/revenue.csv")));
        assertThat(report.parameters())
                .containsEntry("from", "2027-01-01")
                .containsEntry("to", "2027-03-31 23:59:59.999999");
        assertThat(api.get(Route.to("subscriptions", "collect_orders", "streams"))
                        .findValuesAsText("jobId"))
                .startsWith(tuesday.id(), monday.id());
    }

    @Test
    void twoStreamsAreComparedByKeyOrAsWholeRows() {
        Job first = collect("id,Full Name,old\n1,Ann,x\n2,Bo,x\n3,Cy,x\n3,Cy,x\n,Nobody,x\n");
        Job second = collect("id,Full Name,new\n1,Ann,y\n2,Bob,y\n3,Cy,y\n4,,y\n,Somebody,y\n");
        Route changes = Route.to("jobs", second.id(), "datasets", "people", "changes");

        assertThat(api.get(changes.with("key", "ID"))).isEqualTo(YamlText.document("""
                {since: "%s", columns: [id, Full Name], addedColumns: [new], removedColumns: [old],
                 inserted: 1, deleted: 1, updated: 2, unchanged: 2, truncated: false,
                 rows: [{change: update, before: ["2", Bo], after: ["2", Bob]}, {change: delete, before: ["3", Cy]},
                        {change: insert, after: ["4", null]}, {change: update, before: [null, Nobody], after: [null, Somebody]}]}
                """.formatted(first.id())));
        JsonNode whole = api.get(changes.with("limit", "1"));
        assertThat(Stream.of("inserted", "deleted", "updated", "truncated")
                        .map(field -> whole.get(field).asText()))
                .containsExactly("3", "3", "0", "true");
        assertThat(api.get(changes.with("since", second.id())).get("unchanged").asInt())
                .isEqualTo(5);
        assertThatThrownBy(() -> api.get(changes.with("key", "old"))).hasMessageContaining("[id, Full Name]");
    }

    @Test
    void whatQueryExpressProposesCanBeSavedAndRun() {
        collect("first_name__v,cust_num,note\nAnn,007,x\n");

        JsonNode proposal = api.post(Route.to("query-express"), Body.yaml("""
                {name: %1$s, source: {subscription: %1$s, dataset: people}, target: {columns: [Customer Number, FirstName, Phone]}}
                """.formatted(name)));
        apply(
                proposal.get("query")
                        + "\n---\n{kind: Subscription, name: '${NAME}_crm', steps: [{query: '${NAME}'}], publish: {to: [{connection: files}]}}");

        assertThat(file(run(name + "_crm"), name + ".csv")).isEqualTo("Customer Number,FirstName,Phone\n007,Ann,\n");
        assertThat(proposal.get("unmatched") + " " + proposal.get("unused")).isEqualTo("[\"Phone\"] [\"note\"]");
        assertThat(api.get(Route.to("queries", name)).get("sql").asText()).contains("cust_num AS \"Customer Number\"");
        assertThat(api.get(Route.to("subscriptions", name + "_crm", "flow"))
                        .at("/stages/0/inputs/0")
                        .asText())
                .isEqualTo(name + "/people@latest");
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgres", "h2", "duckdb"})
    void eachEnginesParserRefusesBadSyntaxOnSave(String engine) {
        String query = "{kind: Query, name: q, engine: %s, sql: SELECT a FROM t__csv WHERE, output: {file: result}}"
                .formatted(engine);

        assertThatThrownBy(() -> apply(query)).hasMessageContaining("Line 1, column 27: syntax error");
    }

    private Job collect(String people) {
        apply("{kind: Subscription, name: '${NAME}', extract: [{file: '${NAME}.csv', as: people}]}");
        upload(name + ".csv", people);
        return run(name);
    }
}
