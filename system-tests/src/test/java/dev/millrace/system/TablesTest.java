package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.TableReport;
import dev.millrace.model.publish.LoadMode;
import dev.millrace.testing.TestPostgres;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TablesTest extends SystemTest {
    private final String table = name + "__t";
    private final Route route = Route.to("lookup-tables", table);

    @Test
    void anUploadIsDescribedDownloadedAndAnsweredOnBothPorts() {
        JsonNode stored = api.put(
                route.with("description", "Codes"), csv("\ufeff2_name;a__r.b__c\r\nMD;007\r\nMD;\"\"\r\nDO;\r\n"));

        assertThat(stored.path("rows").asLong()).isEqualTo(3);
        assertThat(stored.path("description").asText()).isEqualTo("Codes");
        assertThat(api.list(Route.to("lookup-tables"), Integer.MAX_VALUE)).contains(stored);
        assertThat(api.text(Route.to("lookup-tables", table, "rows")))
                .isEqualTo("2_name,a__r.b__c\nMD,007\nMD,\"\"\nDO,\n");
        Body all = Body.json(
                Map.of("select", "a__r.b__c", "by", "2_name", "keys", List.of("MD", "DO", "md"), "all", true));
        for (String port : List.of(stack.endpoints().api(), stack.endpoints().lookup())) {
            assertThat(new Api(port, stack.token()).post(Route.to("lookup-tables", table, "lookup"), all))
                    .hasToString("{\"values\":[[\"007\",\"\"],[null],[]]}");
        }
    }

    @Test
    void theCommandLineGivesAllMatches() {
        api.put(route, csv("k,v\na,1\nb,2\na,3\n"));

        assertThat(millrace("lookup", table, "v", "k=a", "--all").out()).isEqualTo("1\n3\n");
    }

    @Test
    void theLookupPortHoldsTokensToTheirRoles() {
        api.put(route, csv("k,v\na,1\n"));
        String viewer = token("viewer");
        Body request = Body.json(Map.of("select", "v", "by", "k", "keys", List.of("a")));
        Route lookup = Route.to("lookup-tables", table, "lookup");

        assertThatThrownBy(() -> new Api(stack.endpoints().lookup(), viewer).post(lookup, request))
                .hasMessageContaining("needs the role operator");
        assertThatThrownBy(() -> new Api(stack.endpoints().lookup(), "wrong").post(lookup, request))
                .hasMessageContaining("does not know this token");
        assertThatThrownBy(
                        () -> new Api(stack.endpoints().api(), viewer).text(Route.to("lookup-tables", table, "rows")))
                .hasMessageContaining("needs the role operator");
    }

    @Test
    void aBrokenUploadSaysWhereAndLeavesTheTable() {
        api.put(route, csv("k,v\na,1\n"));

        assertThatThrownBy(() -> api.put(route, csv("k,v\na,2\nb,3,4\nc,5,6\n")))
                .hasMessageContaining("line 3");
        assertThatThrownBy(() -> api.put(Route.to("lookup-tables", name), csv("k\n")))
                .hasMessageContaining("ends with __t");
        assertThat(lookUp(table, "v", "k", "a")).isEqualTo("1");
    }

    @Test
    void deletingATableThatIsReadAsksFirst() {
        api.put(route, csv("k,v\na,1\n"));
        apply("""
                {kind: Query, name: '${NAME}_query', sql: 'SELECT k FROM ${NAME}__t', output: {file: result}}
                ---
                kind: Subscription
                name: ${NAME}_rule
                extract: [{file: in.csv, connection: files, as: input}]
                steps:
                  - rules: ["v = LOOKUP('${NAME}__t', 'v', k: k)"]
                """);

        assertThatThrownBy(() -> api.delete(route)).hasMessageContainingAll(name + "_query", name + "_rule");
        assertThat(lookUp(table, "v", "k", "a")).isEqualTo("1");

        api.delete(route.with("force", "true"));
        assertThatThrownBy(() -> lookUp(table, "v", "k", "a")).hasMessageContaining("There is no lookup table");
    }

    @Test
    void anUnmaskedLoadIsMaskedForAllButAQueryThatSaysOtherwise() {
        TestPostgres source = source("""
                CREATE TABLE hcp (id int PRIMARY KEY, name text, opt_out boolean, changed timestamptz DEFAULT now());
                INSERT INTO hcp VALUES (1, 'Ada', false), (2, 'Bo', true)""");
        apply("""
                kind: DataModel
                name: ${NAME}
                connection: ${NAME}
                objects: {hcp: {key: id, changed: changed, optOut: {column: opt_out}}}
                ---
                kind: Subscription
                name: ${NAME}
                extract: [{model: '${NAME}', maskOptOuts: false}]
                load: [{dataset: hcp, table: '${NAME}'}]
                ---
                {kind: Query, name: '${NAME}', sql: 'SELECT name FROM ${NAME} ORDER BY id', unmasked: true, output: {file: clear}}
                ---
                {kind: Subscription, name: '${NAME}_read', steps: [{query: '${NAME}'}], publish: {to: [{connection: files}]}}
                """);
        run(name);
        source.execute(
                "UPDATE hcp SET opt_out = true, changed = now() WHERE id = 1; INSERT INTO hcp VALUES (3, 'Cy', false)");

        assertThat(run(name).tables()).containsExactly(new TableReport(name, 3, LoadMode.MERGE, 2L));
        for (String engine : List.of("postgres", "h2", "duckdb")) {
            Body sql = Body.json(Map.of("sql", "SELECT name FROM %s ORDER BY id".formatted(name), "engine", engine));
            assertThat(api.post(Route.to("sql"), sql).path("rows"))
                    .hasToString("[[\"Data Privacy\"],[\"Data Privacy\"],[\"Cy\"]]");
        }
        assertThat(api.text(Route.to("reporting-tables", name, "rows")))
                .contains("Cy")
                .doesNotContain("Ada", "Bo");
        assertThat(file(run(name + "_read"), "clear.csv")).isEqualTo("name\nAda\nBo\nCy\n");
    }

    private static Body csv(String text) {
        return Body.text("text/csv", text);
    }
}
