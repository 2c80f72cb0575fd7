package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Stage;
import dev.millrace.testing.Processes;
import dev.millrace.testing.TestPostgres;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A store in a folder, which fills up and is swept. It needs a quick janitor, and two attempts at a stage. */
abstract class DiskCases extends SystemTest {
    DiskCases(Stack stack) {
        super(stack);
    }

    /** A limit on the size of a process's files fails its writes midway, as a full disk does, and needs no privilege. */
    @ParameterizedTest
    @EnumSource(names = {"EXTRACT", "TRANSFORM", "PUBLISH"})
    void aFullDiskFailsTheJobWithNoPartialFileAndNoRowLost(Stage full) throws Exception {
        assumeTrue(Processes.isOnPath("prlimit") || Processes.inCi(), "prlimit is not on the PATH");
        TestPostgres source = source(
                "CREATE TABLE t AS SELECT repeat(md5(n::text), 100) AS a, now() AS changed FROM generate_series(1, 2000) n");
        apply("""
                {kind: Query, name: ${NAME}, sql: SELECT a FROM t__csv, output: {file: result}}
                ---
                kind: Subscription
                name: ${NAME}
                extract: [{table: t, connection: ${NAME}, delta: {column: changed}}]
                steps: [{query: ${NAME}}]
                publish: {to: [{connection: files}]}
                """);
        Job failed;
        limitFileSize(full, "1000000");
        try {
            failed = ended(start(name), JobState.FAILED);
        } finally {
            limitFileSize(full, "unlimited");
        }

        assertThat(failed.error().stage()).isEqualTo(full);
        assertThat(failed.error().message()).contains("File too large");
        assertThat(stage(failed, full).attempts()).isEqualTo(2);
        assertThat(stack.openStore().walk("files/outbound/" + name)).isEmpty();
        assertThat(file(run(name), "result.csv").lines().skip(1).sorted())
                .containsExactlyElementsOf(source.column("SELECT a FROM t ORDER BY a COLLATE \"C\""));
    }

    @Test
    void expiredDataAnswers410AndLeavesTheStore() {
        source(ONE_ROW);
        apply(EXPORT + "keepStreams: 1s");
        Job older = run(name);
        assertThat(file(older, "t.csv")).isEqualTo("a\n1\n");
        Job newest = run(name);

        eventually().until(() -> !Files.exists(stack.data().store().resolve("jobs/" + older.id())));

        for (String part : List.of("files/t.csv", "datasets/t")) {
            assertThat(stack.get(
                                    "config-service",
                                    "/api/v1/jobs/%s/%s".formatted(older.id(), part),
                                    HttpResponse.BodyHandlers.discarding())
                            .join()
                            .statusCode())
                    .as(part)
                    .isEqualTo(410);
        }
        assertThat(api.text(Route.to("jobs", newest.id(), "datasets", "t"))).isEqualTo("a\n1\n");
    }

    @Test
    void anUploadLeavesNoFileAndADayOldOrphanIsSwept() throws IOException {
        Path uploads = stack.data().store().resolve("uploads");
        api.put(Route.to("lookup-tables", name + "__t"), Body.text("text/csv", "k\n1\n"));
        assertThat(uploads).isEmptyDirectory();

        Path underWay =
                Files.createFile(Files.createDirectory(uploads.resolve("new")).resolve("a__t.csv"));
        Path orphan =
                Files.createFile(Files.createDirectory(uploads.resolve("old")).resolve("a__t.csv"));
        Files.setLastModifiedTime(orphan, FileTime.from(Instant.now().minus(Duration.ofHours(25))));

        eventually().until(() -> !Files.exists(orphan.getParent()));
        assertThat(underWay).exists();
    }

    private void limitFileSize(Stage stage, String bytes) throws IOException, InterruptedException {
        for (String service : stack.endpoints().services().keySet()) {
            if (service.startsWith(stage.label())) {
                assertThat(Outages.limitFileSize(stack.process(service), bytes)).isZero();
            }
        }
    }
}
