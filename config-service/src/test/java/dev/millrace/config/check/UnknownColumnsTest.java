package dev.millrace.config.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.sql.SelectStatement;
import dev.millrace.sql.SqlDialect;
import dev.millrace.sql.TableReference;
import dev.millrace.sql.rank.ResultColumns;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnknownColumnsTest {
    private static final Map<String, List<String>> TABLES =
            Map.of("orders", List.of("id", "customer", "amount", "day"), "customers", List.of("id", "Full Name"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            amout     | SELECT id, amout FROM job.orders
            amout     | SELECT customer, sum(amout) AS amout FROM job.orders GROUP BY customer
            amout     | SELECT * FROM orders__csv WHERE CAST(amout AS int) > 3
            amout     | WITH big AS (SELECT * FROM job.orders WHERE amout > 3) SELECT id FROM big
            Full Nme  | SELECT "Full Nme" FROM job.customers
            amount    | SELECT c.amount FROM job.orders o JOIN job.customers c ON c.id = o.customer
            custom    | SELECT 1 AS a FROM job.orders o JOIN job.other x ON x.id = o.custom
            """)
    void findsAColumnThatNoInputHas(String column, String sql) {
        assertThat(unknownIn(sql)).contains(column);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT ID, \"full name\" FROM job.customers",
                "SELECT anything FROM job.orders, job.other",
                "SELECT amount * 2 AS twice, amount total FROM job.orders ORDER BY twice, total DESC",
                "SELECT current_date, user, NULL, true, rownum, localtimestamp FROM job.orders GROUP BY ALL",
                "SELECT extract(year FROM day), dateadd(month, 1, day), day + INTERVAL '1' hour FROM job.orders",
                "SELECT CAST(amount AS double precision), amount::numeric, DATE '2027-01-01' FROM job.orders",
                "WITH a(x) AS (SELECT id FROM job.orders), b AS MATERIALIZED (SELECT x FROM a) SELECT x FROM a, b",
                "SELECT count, id_1 FROM (SELECT count(*), id, id FROM job.orders) t",
                "SELECT key, value FROM job.orders, json_each(customer)",
                "SELECT column1 FROM job.orders, (VALUES (1)) v",
                "SELECT o.n FROM (SELECT count(*) AS n FROM job.orders o) o",
                "SELECT o, o.*, to_json(o), job.orders.id FROM job.orders o",
                "SELECT o.a FROM job.orders o(a, b)",
                "SELECT sum(amount) OVER w, sum(amount) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) FROM job.orders WINDOW v AS (), w AS (v)",
                "SELECT list_transform([1], x -> x + 1), round(amount, digits := 2), twice: amount * 2 FROM job.orders WHERE twice > {{least}}",
                "SELECT north FROM job.orders PIVOT (sum(amount) FOR customer IN ('north'))",
                "SELECT customer.street FROM job.orders"
            })
    void letsPassWhatMayBeRight(String sql) {
        assertThat(unknownIn(sql)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id customer amount day id full_name | SELECT * FROM job.orders o JOIN job.customers c ON c.id = o.customer
            id customer amount day full_name    | SELECT * FROM job.orders JOIN job.customers USING (id)
            id full_name total                  | SELECT c.*, amount AS total FROM job.orders, job.customers c
            """)
    void aStarBringsTheColumnsOfItsTables(String columns, String sql) {
        assertThat(ResultColumns.of(SelectStatement.parse(sql, SqlDialect.DUCKDB), UnknownColumnsTest::columnsOf)
                        .names())
                .map(name -> name.replace(' ', '_'))
                .containsExactly(columns.split(" "));
    }

    private static Optional<String> unknownIn(String sql) {
        return UnknownColumns.first(SelectStatement.parse(sql, SqlDialect.DUCKDB), UnknownColumnsTest::columnsOf)
                .map(found -> found.name().name());
    }

    private static ResultColumns columnsOf(TableReference table) {
        return ResultColumns.named(
                TABLES.getOrDefault(table.dataset(), List.of()), TABLES.containsKey(table.dataset()));
    }
}
