package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.cli.report.JobReport;
import dev.millrace.model.job.DeliveryReport;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.testing.TestPostgres;
import dev.millrace.testing.TestReceiver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs that get only a part of their effects done, and what follows them. */
class PartialDeliveryTest extends SystemTest {
    @AutoClose
    private final TestReceiver healthy = new TestReceiver();

    @AutoClose
    private final TestReceiver shaky = new TestReceiver();

    PartialDeliveryTest() throws IOException {}

    @Test
    void aCancelledJobSaysWhatEachDestinationHasAndItsRetrySendsTheRest() {
        Job job = startAndStallAtTheSecondBatch();

        millrace("cancel", job.id()).succeeded();

        Job cancelled = ended(job, JobState.CANCELLED);
        assertThat(cancelled.files().get(0).locations()).containsExactly(name + "_healthy:/in");
        assertThat(JobReport.of(cancelled))
                .contains("_healthy:/in has all of input.csv", "_shaky:/in has the first 1 row of input.csv");
        jobs.retry(job.id());
        eachRowArrivedOnce(ended(job, JobState.SUCCEEDED));
    }

    @Test
    void whatADeadWorkerDeliveredIsNotSentAgain() throws IOException {
        Job job = startAndStallAtTheSecondBatch();

        stack.kill("publish-service");

        eachRowArrivedOnce(ended(job, JobState.SUCCEEDED));
    }

    @Test
    void aFileThatCannotBeMovedIsAppendedOnceAndMovedLater(@TempDir Path share) throws IOException {
        Files.setLastModifiedTime(Files.writeString(share.resolve("a.csv"), "id\n1\n2\n"), FileTime.fromMillis(0));
        Path obstacle = Files.writeString(share.resolve("done"), "a file where the folder should be");
        apply("{kind: Connection, name: %s, type: folder, path: '%s'}".formatted(name, share));
        apply("""
                kind: Subscription
                name: ${NAME}
                extract: [{file: '*.csv', connection: ${NAME}, as: input, moveTo: done}]
                load: [{dataset: input, table: ${NAME}, mode: append}]
                """);

        assertThat(run(name).extracts().get(0).notes())
                .singleElement()
                .asString()
                .contains("could not be moved: 1");
        run(name);
        Files.delete(obstacle);
        run(name);

        assertThat(share.resolve("done/a.csv")).exists();
        assertThat(api.post(Route.to("sql"), Body.json(Map.of("sql", "SELECT id FROM %s ORDER BY id".formatted(name))))
                        .get("rows"))
                .hasToString("[[\"1\"],[\"2\"]]");
    }

    @Test
    void changesWaitForAnUncollectedFileAndNoneIsLost() {
        TestPostgres source = source("CREATE TABLE t (id int PRIMARY KEY); INSERT INTO t VALUES (1)");
        apply("""
                kind: Subscription
                name: ${NAME}
                extract: [{table: t, connection: ${NAME}, delta: {column: id}}]
                publish: {to: [{connection: files, path: ${NAME}}]}
                """);
        Route file = Route.file(name + "/t.csv");
        run(name);
        source.execute("INSERT INTO t VALUES (2)");

        assertThat(ended(start(name), JobState.FAILED).error().code()).isEqualTo("NOT_COLLECTED");
        assertThat(api.text(file)).isEqualTo("id\n1\n");

        api.delete(file);
        run(name);
        assertThat(api.text(file)).isEqualTo("id\n2\n");
    }

    private Job startAndStallAtTheSecondBatch() {
        shaky.answer(204, 429);
        shaky.retryAfter("600");
        upload(name + ".csv", "a\n1\n2\n");
        variables.putAll(Map.of("HEALTHY", healthy.url(), "SHAKY", shaky.url()));
        apply("""
                {kind: Connection, name: '${NAME}_healthy', type: http, url: '${HEALTHY}'}
                ---
                {kind: Connection, name: '${NAME}_shaky', type: http, url: '${SHAKY}'}
                ---
                kind: Subscription
                name: ${NAME}
                extract: [{file: '${NAME}.csv', as: input}]
                publish: {to: [{connection: '${NAME}_healthy', path: /in}, {connection: '${NAME}_shaky', path: /in, batchRows: 1}]}
                """);
        Job job = start(name);
        eventually()
                .until(() -> api.get(Route.to("jobs", job.id()))
                                .at("/deliveries/1/state")
                                .asText()
                                .equals("partial")
                        && shaky.calls().size() == 2);
        return job;
    }

    private void eachRowArrivedOnce(Job job) {
        assertThat(healthy.calls()).hasSize(1);
        assertThat(shaky.calls()).extracting(TestReceiver.Call::body).containsExactly("a\n1\n", "a\n2\n", "a\n2\n");
        assertThat(job.deliveries()).extracting(DeliveryReport::rows).containsExactly(2L, 2L);
    }
}
