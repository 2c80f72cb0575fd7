package dev.millrace.publish.deliver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.connection.HttpConnection;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.PublishedFile;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.publish.PublishFixture;
import dev.millrace.testing.RecordingExecution;
import dev.millrace.testing.TestReceiver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A failed attempt says what each destination has, and the next one sends only the rest. */
class ResumedDeliveryTest {
    @AutoClose
    private final TestReceiver healthy = new TestReceiver();

    @AutoClose
    private final TestReceiver shaky = new TestReceiver();

    private final PublishFixture fixture;
    private final Path folder;

    ResumedDeliveryTest(@TempDir Path folder) throws IOException {
        this.folder = folder;
        fixture = new PublishFixture(folder).with("a", "n", "1\n2\n3\n", "4\n5\n");
    }

    @Test
    void aDestinationThatHasTheFileGetsItOnceAndTheOtherGetsTheSameBytes() {
        StageRequest request = request("format: {type: jsonl}, to: [{connection: healthy}, {connection: shaky}]");
        shaky.answer(503, 403);

        assertThatThrownBy(() -> fixture.run(request)).hasMessageContaining("503");
        assertThatThrownBy(() -> fixture.resume(request)).hasMessageContaining("403");
        assertThat(taken()).containsExactly("healthy: has all of a.jsonl", "shaky: has nothing of a.jsonl");
        PublishedFile first = fixture.execution.lastCheckpoint().files().get(0);
        assertThat(first.report().locations()).containsExactly("healthy:");

        PublishedFile last = fixture.resume(request).files().get(0);

        assertThat(healthy.calls()).hasSize(1);
        assertThat(last.parts()).isEqualTo(first.parts());
        assertThat(last.report().locations()).containsExactly("healthy:", "shaky:");
    }

    @Test
    void batchesGoOnWithTheOneThatWasRefusedUnderItsKey() {
        StageRequest request = request("to: [{connection: shaky, batchRows: 2}]");
        shaky.answer(204, 422);

        assertThatThrownBy(() -> fixture.run(request)).hasMessageContaining("batch 2");
        assertThat(taken()).containsExactly("shaky: has the first 2 rows of a.csv");
        assertThat(fixture.execution.lastCheckpoint().files()).isEmpty();
        fixture.resume(request);

        assertThat(shaky.calls())
                .extracting(TestReceiver.Call::body)
                .containsExactly("n\n1\n2\n", "n\n3\n4\n", "n\n3\n4\n", "n\n5\n");
        assertThat(shaky.calls().get(2).headers())
                .isEqualTo(shaky.calls().get(1).headers());
        assertThat(taken()).containsExactly("shaky: has all of a.csv");
    }

    @Test
    void aRequestThatIsCancelledBeforeItsAnswerMayHaveBeenTaken() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            StageRequest request = fixture.request(
                    "publish: {to: [{connection: silent}, {connection: files, path: out, manifest: false}]}",
                    new HttpConnection("silent", null, null, "http://127.0.0.1:" + silent.getLocalPort(), Map.of()));
            fixture.execution = new RecordingExecution(folder);
            CompletableFuture<Results> stage =
                    CompletableFuture.supplyAsync(() -> fixture.run(request, fixture.execution));
            try (Socket call = silent.accept()) {
                assertThat(call.getInputStream().read()).isEqualTo('P');
                fixture.execution.cancel();
                assertThat(stage).failsWithin(Duration.ofSeconds(10));
            }
        }
        assertThat(taken()).containsExactly("silent: may have taken a.csv", "files:out/a.csv has nothing of a.csv");
    }

    @Test
    void aServerThatIsDownHasNothing() {
        StageRequest request = request("to: [{connection: shaky}]");
        shaky.close();

        assertThatThrownBy(() -> fixture.run(request)).hasMessageContaining("gave no answer");
        assertThat(taken()).containsExactly("shaky: has nothing of a.csv");
    }

    @Test
    void aFileThatWasCollectedBeforeTheRetryDoesNotComeAgainButItsManifestDoes() throws IOException {
        StageRequest request = request("to: [{connection: files, path: out}]");
        Path obstacle = Files.createDirectories(folder.resolve("platform/files/out/manifest.json"));

        assertThatThrownBy(() -> fixture.run(request)).isInstanceOf(Failure.class);
        assertThat(taken()).first().isEqualTo("files:out/a.csv has all of a.csv");
        Files.delete(obstacle);
        Files.delete(obstacle.resolveSibling("a.csv"));
        fixture.resume(request);

        assertThat(obstacle.getParent().toFile().list()).containsExactly("manifest.json");
    }

    private StageRequest request(String publish) {
        return fixture.request(
                "publish: {%s}".formatted(publish),
                new HttpConnection("healthy", null, null, healthy.url(), Map.of()),
                new HttpConnection("shaky", null, null, shaky.url(), Map.of()));
    }

    private List<String> taken() {
        return fixture.execution.lastCheckpoint().deliveries().stream()
                .map(each -> each.location() + " " + each.summary())
                .toList();
    }
}
