package dev.millrace.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.StageReport;
import dev.millrace.testing.TestPostgres;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.Set;
import java.util.TreeSet;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** Jobs that are cancelled, retried, or lose their worker, and consumers that meet nonsense. */
class InterruptionTest extends SystemTest {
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
    void aRetryFindsTheTableThatWasMissing() {
        apply("""
                {kind: Query, name: ${NAME}, sql: SELECT code FROM ${NAME}__t, output: {file: codes}}
                ---
                {kind: Subscription, name: ${NAME}, steps: [{query: ${NAME}}], publish: {to: [{connection: files}]}}
                """);
        Job failed = ended(start(name), JobState.FAILED);
        api.put(Route.to("lookup-tables", name + "__t"), Body.text("text/csv", "code\nA\n"));
        jobs.retry(failed.id());
        assertThat(file(ended(failed, JobState.SUCCEEDED), "codes.csv")).isEqualTo("code\nA\n");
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

        run(name);
        Topics topics = Topics.fromInside(stack);
        Set<String> consumed = new TreeSet<>(topics.names());
        consumed.removeAll(Set.of(Topics.COMPLETED, Topics.SET_ASIDE));
        assertThat(consumed).hasSizeGreaterThan(Stage.values().length);

        // A worker reads only the records that have its own key.
        for (String topic : consumed) {
            String key = Collections.max(topics.read(topic), Comparator.comparing(record -> record.timestamp()))
                    .key();
            topics.send(topic, key, "{" + name + topic);
        }

        assertThat(run(name).stages()).extracting(StageReport::attempts).containsExactly(1, 1, 1, 1);
        eventually()
                .untilAsserted(() -> assertThat(topics.read(Topics.SET_ASIDE))
                        .extracting(record -> record.value())
                        .containsAll(consumed.stream()
                                .map(topic -> "{" + name + topic)
                                .toList()));
    }

    @Test
    void anUnreadableMessageOfAnotherVersionIsSetAsideWithBothVersions() throws IOException {
        Topics topics = Topics.fromInside(stack);
        String version = Topics.header(topics.read(Topics.EVENTS).get(0), "millrace-version");
        ProducerRecord<String, String> heartbeat =
                new ProducerRecord<>(Topics.EVENTS, name, "{\"event\": \"Heartbeat\", \"newField\": 1}");
        heartbeat.headers().add("millrace-version", "99.0".getBytes(UTF_8));

        topics.send(heartbeat);

        eventually()
                .untilAsserted(() -> assertThat(topics.read(Topics.SET_ASIDE))
                        .filteredOn(record -> name.equals(record.key()))
                        .extracting(record -> Topics.header(record, "reason"))
                        .anySatisfy(reason -> assertThat(reason)
                                .contains(
                                        "version 99.0 sent it to one of version " + version,
                                        "start them from one build")));
    }

    private static boolean isBeingRead(TestPostgres source) {
        return !source.column(
                        "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'")
                .isEmpty();
    }
}
