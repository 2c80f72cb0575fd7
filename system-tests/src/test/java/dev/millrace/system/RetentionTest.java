package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.store.ObjectStore;
import org.junit.jupiter.api.Test;

/** What the janitor deletes, and what it must leave. */
class RetentionTest extends SystemTest {
    private static final String COLLECT = """
            {kind: Query, name: ${NAME}, sql: SELECT upper(a) AS a FROM raw__csv, output: {file: loud}}
            ---
            kind: Subscription
            name: ${NAME}
            keepStreams: 0s
            extract: [{file: ${NAME}.csv, connection: files, as: raw}]
            steps: [{query: ${NAME}}]
            publish: {to: [{connection: files}]}
            """;

    private static final String READER = """
            kind: Query
            name: ${NAME}_reader
            sql: SELECT a, b FROM loud__csv, ${NAME}__t
            inputs: [{as: loud, subscription: ${NAME}, dataset: loud}]
            output: {file: joined}
            ---
            kind: Subscription
            name: ${NAME}_reader
            steps: [{query: ${NAME}_reader}]
            publish: {to: [{connection: files}]}
            """;

    @Test
    void expiredDataGoesUnlessItIsTheNewestOrAJobCanStillReadIt() {
        apply(COLLECT + "---\n" + READER);
        Job oldest = collect("one");
        Job kept = collect("two");
        awaitStored(oldest, 0);
        awaitStored(kept, 1);

        assertThatThrownBy(() -> file(oldest, "loud.csv")).hasMessageContaining("EXPIRED");
        assertThatThrownBy(() -> stream(oldest)).hasMessageContaining("EXPIRED");
        assertThat(api.text(Route.file("outbound/%s/%s/loud.csv".formatted(name, oldest.id()))))
                .isEqualTo("a\nONE\n");
        assertThat(stream(kept)).isEqualTo("a\nTWO\n");

        // A sweep has just ended, so the next one finds this stream both expired and not yet trimmed.
        Job bound = collect("three");
        Job reader = ended(start(name + "_reader"), JobState.FAILED);
        Job newest = collect("four");
        awaitStored(kept, 0);
        awaitStored(newest, 1);
        api.put(Route.to("lookup-tables", name + "__t"), Body.text("text/csv", "b\nB\n"));
        jobs.retry(reader.id());

        assertThat(file(ended(reader, JobState.SUCCEEDED), "joined.csv")).isEqualTo("a,b\nTHREE,B\n");
        awaitStored(bound, 0);
    }

    private Job collect(String value) {
        upload(name + ".csv", "a\n" + value + "\n");
        return run(name);
    }

    private String stream(Job job) {
        return api.text(Route.to("jobs", job.id(), "datasets", "loud"));
    }

    private void awaitStored(Job job, int objects) {
        try (ObjectStore store = stack.openStore()) {
            eventually()
                    .untilAsserted(
                            () -> assertThat(store.walk("jobs/" + job.id())).hasSize(objects));
        }
    }
}
