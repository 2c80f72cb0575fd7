package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.StageReport;
import dev.millrace.testing.TestPostgres;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Jobs that are cancelled, retried, or lose their worker, and consumers that meet nonsense. */
class InterruptionTest extends SystemTest {
    private static final String EXPORT = """
            kind: Subscription
            name: ${NAME}
            extract: [{table: t, connection: ${NAME}}]
            publish: {to: [{connection: files}]}
            """;

    /** Reading {@code t} takes as many seconds as the table {@code pause} said when the read began. */
    private static final String SLOW_SOURCE = """
            CREATE TABLE pause AS SELECT 600 AS seconds;
            CREATE VIEW t AS SELECT 1 AS a FROM pause WHERE pg_sleep(seconds) IS NOT NULL
            """;

    @Test
    void cancellingStopsTheReadAtTheSource() {
        TestPostgres source = source(SLOW_SOURCE);
        apply(EXPORT);
        Job job = start(name);
        eventually().until(() -> isBeingRead(source));

        millrace("cancel", job.id()).succeeded();

        assertThat(ended(job, JobState.CANCELLED).files()).isEmpty();
        eventually().until(() -> !isBeingRead(source));
    }

    @Test
    void aRetryResumesAtTheStageThatFailed() {
        TestPostgres source = source("CREATE TABLE t AS SELECT 'first' AS k");
        apply("""
                {kind: Query, name: ${NAME}, sql: 'SELECT k, v FROM t__csv JOIN ${NAME}__t USING (k)', output: {file: result}}
                ---
                kind: Subscription
                name: ${NAME}
                extract: [{table: t, connection: ${NAME}}]
                steps: [{query: ${NAME}}]
                publish: {to: [{connection: files}]}
                """);
        Job failed = ended(start(name), JobState.FAILED);
        assertThat(failed.error().message()).contains(name + "__t");
        api.put(Route.to("lookup-tables", name + "__t"), Body.text("text/csv", "k,v\nfirst,1\nsecond,2\n"));
        source.execute("UPDATE t SET k = 'second'");

        millrace("retry", failed.id()).succeeded();

        assertThat(file(ended(failed, JobState.SUCCEEDED), "result.csv")).isEqualTo("k,v\nfirst,1\n");
    }

    @Test
    void aJobOutlivesItsWorker() throws IOException {
        TestPostgres source = source(SLOW_SOURCE);
        apply(EXPORT);
        Job job = start(name);
        eventually().until(() -> isBeingRead(source));
        source.execute("UPDATE pause SET seconds = 0");

        stack.kill("extract-service");

        Job ended = ended(job, JobState.SUCCEEDED);
        assertThat(stage(ended, Stage.EXTRACT).attempts()).isEqualTo(2);
        assertThat(file(ended, "t.csv")).isEqualTo("a\n1\n");
    }

    @Test
    void aMalformedRecordIsSetAsideAndStopsNoConsumer() throws IOException {
        Topics topics = Topics.fromInside(stack);
        List<String> consumed = topics.names().stream()
                .filter(topic -> !topic.equals(Topics.COMPLETED) && !topic.equals(Topics.SET_ASIDE))
                .toList();
        assertThat(consumed).hasSizeGreaterThan(Stage.values().length);
        consumed.forEach(topic -> topics.sendToEachPartition(topic, "{not JSON, %s on %s".formatted(name, topic)));
        upload(name + ".csv", "a\n1\n");
        apply("""
                {kind: Query, name: ${NAME}, sql: SELECT a FROM input__csv, output: {file: result, lookupTable: ${NAME}}}
                ---
                kind: Subscription
                name: ${NAME}
                extract: [{file: ${NAME}.csv, connection: files, as: input}]
                steps: [{query: ${NAME}}]
                publish: {to: [{connection: files}]}
                """);

        assertThat(run(name).stages()).extracting(StageReport::attempts).containsExactly(1, 1, 1, 1);
        eventually()
                .untilAsserted(() -> assertThat(topics.read(Topics.SET_ASIDE))
                        .extracting(record -> record.value())
                        .containsAll(consumed.stream()
                                .map(topic -> "{not JSON, %s on %s".formatted(name, topic))
                                .toList()));
    }

    private static boolean isBeingRead(TestPostgres source) {
        return !source.column(
                        "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'")
                .isEmpty();
    }
}
