package dev.millrace.transform.postgres;

import static dev.millrace.transform.TransformFixture.DATABASE;
import static dev.millrace.transform.TransformFixture.SHARED;
import static dev.millrace.transform.TransformFixture.csv;
import static dev.millrace.transform.TransformFixture.dataset;
import static dev.millrace.transform.TransformFixture.failure;
import static dev.millrace.transform.TransformFixture.job;
import static dev.millrace.transform.TransformFixture.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.query.Engine;
import dev.millrace.transform.TransformError;
import dev.millrace.transform.TransformFixture;
import dev.millrace.transform.limit.QueryLimits;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tests' server logs as any does by default: each error, with its context and its statement. */
class UnloggedQueryTest {
    private static final String SECRET = "parameters: [{name: key, type: encrypted, value: hunter2}]";
    private static final String ROWS = "id:integer,code:character(4),tags:text[],ok:boolean,ip:inet,note\n"
            + "1,ab  ,\"{a,\"\"b c\"\"}\",true,10.0.0.1,\"x,\"\"y\"\"\n\\\"\n2,,,,,\"\"\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT nope FROM job.o WHERE note = {{key}}                    | UNKNOWN_COLUMN | nope
            SELECT id FROM job.o WHERE id = {{key}}                        | QUERY_FAILED   | SQL state 22P02
            SELECT CAST(id * 2 + length(note) AS text) ~ '({{key}}' AS n FROM job.o | QUERY_FAILED | SQL state 2201B
            SELECT CAST(concat(id, {{key}}) AS integer) AS n FROM job.o    | QUERY_FAILED   | SQL state 22P02
            SELECT 1 / (2 - id) AS n FROM job.o WHERE note <> {{key}}      | QUERY_FAILED   | SQL state 22012
            """)
    void aFailureIsToldToTheJobAndNotToTheServersLog(String sql, String code, String reason) {
        Failure failure = failure(() -> run(SHARED, sql, SECRET));

        assertThat(failure.code().name()).isEqualTo(code);
        assertThat(failure).hasMessageContaining(reason);
        assertThat(log()).doesNotContain("hunter2");
    }

    @Test
    void norIsAQueryThatRunsOutOfTime() {
        try (TransformFixture hasty =
                new TransformFixture(new QueryLimits(Duration.ofSeconds(1), 512L << 20, 1L << 30))) {
            assertThat(failure(() -> run(hasty, "SELECT {{key}} AS k FROM pg_sleep(60)", SECRET))
                            .code())
                    .isEqualTo(TransformError.TIME_LIMIT);
        }
        assertThat(log()).doesNotContain("hunter2");
    }

    @Test
    void theResultIsTheSameAsWithAnyOtherParameter() {
        String sql =
                "SELECT *, ROW(NULL, NULL) AS pair, {{key}} AS k FROM job.o WHERE note <> {{key}} ORDER BY id DESC";

        Dataset secret = run(SHARED, sql, SECRET.replace("hunter2", "open"));
        Dataset plain = run(SHARED, sql, "parameters: [{name: key, type: string, value: open}]");

        assertThat(secret.rows()).isEqualTo(2);
        assertThat(csv(secret)).isEqualTo(csv(plain));
        assertThat(secret.columns()).isEqualTo(plain.columns());
    }

    private static Dataset run(TransformFixture fixture, String sql, String parameters) {
        return fixture.run(job(query(Engine.POSTGRES, sql, parameters), Map.of("o", dataset(ROWS))))
                .datasets()
                .get("result");
    }

    /** Up to a later failure with an ordinary parameter, which shows that statements are logged at all. */
    private static String log() {
        String mark = UUID.randomUUID().toString();
        failure(() ->
                run(SHARED, "SELECT nope, {{p}}", "parameters: [{name: p, type: string, value: %s}]".formatted(mark)));
        return await().until(
                        () -> DATABASE.database()
                                .column("SELECT pg_read_file(pg_current_logfile())")
                                .get(0),
                        text -> text != null && text.contains(mark));
    }
}
