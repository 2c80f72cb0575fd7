package dev.millrace.publish.deliver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.millrace.connectors.Connectors;
import dev.millrace.connectors.FolderConnection;
import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.FileReport;
import dev.millrace.model.json.Json;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.publish.HookedExecution;
import dev.millrace.publish.PublishError;
import dev.millrace.publish.PublishFixture;
import dev.millrace.store.ObjectStore;
import dev.millrace.testing.RecordingExecution;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What publishing promises at every type of file connection. Each test gets an empty one, called {@code partner}. */
abstract class FileDestinationContract {
    static final String TO_DROP = "publish: {to: [{connection: partner, path: drop}]}";

    @TempDir
    Path temporary;

    PublishFixture fixture;
    FileConnection partner;
    private ObjectStore files;

    abstract FileConnection emptyConnection() throws Exception;

    @BeforeEach
    void open() throws Exception {
        fixture = new PublishFixture(temporary).with("a", "n", "1\n", "2\n").with("b", "n");
        partner = emptyConnection();
        files = new Connectors(fixture.datasets.store()).open(partner);
    }

    @AfterEach
    void close() {
        files.close();
    }

    @Test
    void filesReplaceEarlierOnesAndTheManifestIsTrue() throws IOException {
        save("drop/a.csv", "old");
        save("drop/manifest.json", "old");

        Results results = fixture.run(TO_DROP, partner);

        String sha256 = "b08a11a12effc9d6330979a26f9cc9ed89e5cbb45bfbdbf97e2a78fdaf66cfe9";
        assertThat(paths()).containsExactly("drop/a.csv", "drop/b.csv", "drop/manifest.json");
        assertThat(List.of(text("drop/a.csv"), text("drop/b.csv"))).containsExactly("n\n1\n2\n", "n\n");
        assertThat(Json.PUBLIC.mapper().readTree(text("drop/manifest.json")).at("/files/0"))
                .hasToString("{\"name\":\"a.csv\",\"rows\":2,\"bytes\":6,\"sha256\":\"" + sha256 + "\"}");
        assertThat(results.files().get(0).report())
                .isEqualTo(new FileReport("a.csv", 2, 6, sha256, List.of("partner:drop/a.csv")));
    }

    @Test
    void whenAnotherDestinationFailsTheEarlierFilesStayAndNothingElse() throws IOException {
        save("drop/a.csv", "old");
        Files.writeString(temporary.resolve("taken"), "a file, not a folder");

        Failure failure = fixture.refusal(
                "publish: {to: [{connection: partner, path: drop}, {connection: broken, path: taken}]}",
                partner,
                new FolderConnection("broken", null, null, temporary.toString()));

        assertThat(failure).hasMessageContaining("'broken'");
        assertThat(paths()).containsExactly("drop/a.csv");
        assertThat(text("drop/a.csv")).isEqualTo("old");
        assertThat(fixture.execution.committed()).isFalse();
    }

    @Test
    void theNextAttemptRemovesWhatADeadOneLeft() throws IOException {
        save("drop/.millrace-of-another-subscription.part", "in use");
        Delivery.of(
                        fixture.request(TO_DROP, partner),
                        new RecordingExecution(temporary),
                        fixture.datasets,
                        new Connectors(fixture.datasets.store()))
                .stage();
        assertThat(paths()).hasSize(4).allMatch(path -> path.startsWith("drop/.millrace-"));

        fixture.run(TO_DROP, partner);

        assertThat(paths())
                .containsExactly(
                        "drop/.millrace-of-another-subscription.part",
                        "drop/a.csv",
                        "drop/b.csv",
                        "drop/manifest.json");
    }

    @Test
    void theNextJobRemovesWhatADeadOneLeftInAFolderOfItsOwn() {
        String lines = "publish: {to: [{connection: partner}]}";
        Delivery.of(
                        fixture.request(lines, partner),
                        new RecordingExecution(temporary),
                        fixture.datasets,
                        new Connectors(fixture.datasets.store()))
                .stage();
        assertThat(paths()).hasSize(3).allMatch(path -> path.endsWith(".part"));

        fixture.run(lines, partner);

        assertThat(paths()).hasSize(3).noneMatch(path -> path.endsWith(".part"));
        assertThat(fixture.datasets.store().walk("staged")).isEmpty();
    }

    /** A worker interrupts a cancelled stage again with each heartbeat. */
    @Test
    void aCancelledUploadLeavesNothing() throws InterruptedException {
        fixture.with("b", "n", "123456789\n".repeat(1_000_000));
        StageRequest request = fixture.request(TO_DROP, partner);
        RecordingExecution recorded = new RecordingExecution(temporary);
        AtomicBoolean cancelled = new AtomicBoolean();
        Execution execution = new HookedExecution(recorded, "Sending b.csv .*: 9 MB", () -> {
            assertThatCode(recorded::cancel).doesNotThrowAnyException();
            cancelled.set(true);
        });
        Thread stage = new Thread(() -> catchThrowable(() -> fixture.run(request, execution)));

        stage.start();
        for (; stage.isAlive(); stage.join(2)) {
            if (cancelled.get()) {
                stage.interrupt();
            }
        }

        assertThat(cancelled).isTrue();
        assertThat(paths()).isEmpty();
    }

    @Test
    void directFilesArriveAndStillWaitForTheLastToBeCollected() throws IOException {
        String lines = "publish: {to: [{connection: partner, path: drop, direct: true}]}";
        fixture.extracting("pick: new").run(lines, partner);

        assertThat(paths()).containsExactly("drop/a.csv", "drop/b.csv", "drop/manifest.json");
        assertThat(fixture.with("a", "n", "3\n").refusal(lines, partner).code()).isEqualTo(PublishError.NOT_COLLECTED);
        assertThat(text("drop/a.csv")).isEqualTo("n\n1\n2\n");
    }

    @Test
    void aDirectFileThatADeadAttemptCutIsWrittenAgain() throws IOException {
        StageRequest request = fixture.extracting("pick: new")
                .request("publish: {to: [{connection: partner, path: drop, direct: true}]}", partner);
        fixture.run(request);
        StageRequest next = request.with(fixture.execution.checkpointAtCommit());
        save("drop/a.csv", "n\n1");

        fixture.run(next);

        assertThat(text("drop/a.csv")).isEqualTo("n\n1\n2\n");
        for (String anotherJobs : List.of("n\n8", "n\n1\n2\n3\n")) {
            save("drop/a.csv", anotherJobs);
            assertThatThrownBy(() -> fixture.run(next)).hasFieldOrPropertyWithValue("code", PublishError.NOT_COLLECTED);
        }
    }

    @Test
    void changesWaitUntilTheLastFileIsCollectedAndReachNobodyMeanwhile() throws IOException {
        fixture.extracting("pick: new").run(TO_DROP, partner);
        files.delete("drop/b.csv");
        String manifest = text("drop/manifest.json");
        fixture.with("a", "n", "3\n");
        StageRequest second = fixture.request(
                "publish: {to: [{connection: partner, path: other}, {connection: partner, path: drop}]}", partner);

        assertThatThrownBy(() -> fixture.run(second))
                .hasFieldOrPropertyWithValue("code", PublishError.NOT_COLLECTED)
                .hasMessageContaining("partner:drop/a.csv");
        assertThat(paths()).containsExactly("drop/a.csv", "drop/manifest.json");
        assertThat(List.of(text("drop/a.csv"), text("drop/manifest.json"))).containsExactly("n\n1\n2\n", manifest);

        files.delete("drop/a.csv");
        fixture.resume(second);
        assertThat(List.of(text("drop/a.csv"), text("other/a.csv"))).containsOnly("n\n3\n");
    }

    @Test
    void theFileOfAnAttemptThatDiedAmongItsRenamesIsTheJobsOwn() throws IOException {
        StageRequest request = fixture.extracting("pick: new").request(TO_DROP, partner);
        fixture.run(request);
        StageRequest next = request.with(fixture.execution.checkpointAtCommit());
        files.delete("drop/b.csv");

        fixture.run(next);
        assertThat(paths()).containsExactly("drop/a.csv", "drop/b.csv", "drop/manifest.json");

        files.delete("drop/a.csv");
        save("drop/a.csv", "n\n8\n9\n");
        assertThatThrownBy(() -> fixture.run(next)).hasFieldOrPropertyWithValue("code", PublishError.NOT_COLLECTED);
    }

    void save(String path, String text) {
        files.write(path, out -> out.write(text.getBytes(UTF_8)));
    }

    List<String> paths() {
        return files.walk("").stream().map(ObjectStore.Entry::key).toList();
    }

    String text(String path) throws IOException {
        try (InputStream in = files.read(path)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
