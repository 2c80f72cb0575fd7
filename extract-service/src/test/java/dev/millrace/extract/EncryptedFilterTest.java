package dev.millrace.extract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.millrace.extract.database.SourceError;
import dev.millrace.model.json.Json;
import dev.millrace.testing.TestPostgres;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** PostgreSQL logs the text of a statement that fails, so an encrypted parameter's value is in none. */
class EncryptedFilterTest extends SourceTest {
    @Override
    Database newDatabase() {
        return Database.postgres().execute("""
                CREATE TABLE t (id int, name text, code char(5), day date, doc jsonb);
                INSERT INTO t VALUES (1, 'Ada', 'AB', '2020-01-01', '{}'), (731942, 'O''Neil\\x', 'QXZW', '2020-02-29', '{"QXZW": 1}');
                CREATE VIEW v AS SELECT id, current_query() AS statement FROM t""");
    }

    private Jobs.Done run(String value, String extract) {
        return jobs.run("parameters: [{name: key, type: encrypted, value: %s}]\nextract: [{connection: source, %s}]"
                .formatted(Json.PUBLIC.write(value), extract));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            731942     | id = {{key}}
            731942     | id IN (5, '{{key}}') AND name <> {{key}}
            O'Neil\\x  | name = {{key}}
            Neil       | name LIKE '%{{key}}%'
            Neil       | name LIKE E'O\\'{{key}}%'
            QXZW       | code = {{key}}
            QXZW       | {{key}} IS NULL OR doc ? {{key}}
            QXZW       | concat(code, '') LIKE concat({{key}}, '%')
            2020-02-29 | day = DATE {{key}} AND day >= {{key}}
            {731942,5} | id = ANY({{key}})
            """)
    void theValueWorksInItsPlaceAndIsNotInTheStatement(String value, String filter) {
        String join = "table: v, joins: [{table: t, on: {id: id}, filter: %s}]".formatted(Json.PUBLIC.write(filter));

        for (String path : List.of("", ", batchSize: 1", ", delta: {column: id}, columns: [id, statement]")) {
            Jobs.Done job = run(value, join + path);

            assertThat(job.extraction("v").dataset().rows()).isEqualTo(1);
            assertThat(job.csv("v")).startsWith("id,statement\n731942,").contains("WHERE");
            assertThat(job.csv("v").substring(job.csv("v").indexOf("SELECT")))
                    .doesNotContain("731942", "Neil", "QXZW", "02-29");
        }
    }

    @Test
    void theServersErrorDoesNotQuoteAValueThatDoesNotFit() {
        assertThatThrownBy(() -> run("s3cret", "table: t, filter: 'id = {{key}}'"))
                .hasMessageContaining("parameter 'key' is no integer")
                .rootCause()
                .hasMessageNotContaining("s3cret");
    }

    @Test
    void aFailedStatementGivesItsReasonAndIsLoggedWithoutTheValue() throws SQLException {
        assertFails(
                SourceError.SOURCE_QUERY_FAILED,
                () -> run("never-logged", "table: t, filter: 'name = {{key}} AND misspelt'"),
                "misspelt");

        try (Connection admin = database.connect()) {
            await().untilAsserted(
                            () -> assertThat(TestPostgres.column(admin, "SELECT pg_read_file(pg_current_logfile())")
                                            .get(0))
                                    .containsPattern("COPY .* AND misspelt")
                                    .doesNotContain("never-logged"));
        }
    }

    @Test
    void aDeltasFilterAndEverySessionOfALargeReadGetTheValue() {
        database.execute("INSERT INTO t SELECT n, repeat('x', 1000) FROM generate_series(2, 13000) n; ANALYZE t");
        String extract =
                "table: t, columns: [id], filter: 'id % {{key}} = 0', delta: {column: id, filter: 'id > {{key}}'}";

        Jobs.Done first = run("4000", extract);
        database.execute("INSERT INTO t VALUES (800000), (800001)");

        assertThat(first.extraction("t").dataset().parts()).hasSize(3);
        assertThat(first.ids("t")).containsExactly(4000, 8000, 12_000);
        assertThat(run("4000", extract).ids("t")).containsExactly(800_000);
        assertThat(run("4001", extract).extraction("t").changesOnly()).isFalse();
    }
}
