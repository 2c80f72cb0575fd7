package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.testing.TestPostgres;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A source's types reach a query as {@code job.x}, and go on into what is published. */
class TypedSqlTest extends SystemTest {
    private static final String SHOP = """
            CREATE TABLE orders (id integer, customer bigint, freight numeric(8,2), placed date, secret text);
            INSERT INTO orders VALUES (9, 1, 99.23, '2027-01-31', 'x'), (10, 1, 1007.64, '2027-02-01', 'x');
            CREATE TABLE customers AS SELECT 1::bigint AS id, true AS active
            """;
    private static final String JOIN = """
            kind: Query
            name: ${NAME}
            engine: %s
            sql: SELECT o.id, freight, placed, active FROM job.orders o JOIN job.customers c ON c.id = o.customer ORDER BY o.id
            output: {file: joined}
            ---
            kind: Subscription
            name: ${NAME}
            extract: [{table: orders, connection: "${NAME}"}, {table: customers, connection: "${NAME}"}]
            steps: [{query: "${NAME}"}]
            publish: {format: {type: parquet}, to: [{connection: files, path: "${NAME}"}]}
            """;

    @ParameterizedTest
    @ValueSource(strings = {"postgres", "h2", "duckdb"})
    void aJoinPublishedAsParquetKeepsItsTypes(String engine) {
        source(SHOP);
        apply(JOIN.formatted(engine));
        Job job = run(name);
        apply("""
                kind: Subscription
                name: ${NAME}_back
                extract: [{file: "${NAME}/joined.parquet", as: back}]
                publish: {format: {type: jsonl}, to: [{connection: files}]}
                """);

        assertThat(file(run(name + "_back"), "back.jsonl")).isEqualTo("""
                {"id":9,"freight":99.23,"placed":"2027-01-31","active":true}
                {"id":10,"freight":1007.64,"placed":"2027-02-01","active":true}
                """);
        assertThat(jobs.log(job.id())).contains("freight").doesNotContain("secret");
    }

    @Test
    void theEditorReadsBothSpellingsAndItsPageIsNoLimit() {
        source(SHOP);
        apply(JOIN.formatted("postgres"));

        assertThat(edit("SELECT max(freight) AS most FROM job.orders")).isEqualTo("[[\"1007.64\"]]");
        assertThat(edit("SELECT id FROM joined__csv ORDER BY id DESC")).isEqualTo("[[\"10\"],[\"9\"]]");
        assertThatThrownBy(() -> edit("SELECT max(freight) FROM orders__csv")).hasMessageContaining("read job.orders");
    }

    @Test
    void streamsWithNumbersCanBeCompared() {
        TestPostgres shop = source(SHOP);
        apply("{kind: Subscription, name: '${NAME}', extract: [{table: orders, connection: '${NAME}'}]}");
        run(name);
        shop.execute("UPDATE orders SET freight = 1");

        assertThat(api.get(Route.to("jobs", run(name).id(), "datasets", "orders", "changes")
                                .with("key", "id"))
                        .findValues("after"))
                .extracting(row -> row.get(0).asText())
                .containsExactly("9", "10");
    }

    private String edit(String sql) {
        return api.post(Route.to("sql"), Body.json(Map.of("sql", sql, "subscription", name)))
                .get("rows")
                .toString();
    }
}
