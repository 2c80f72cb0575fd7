package dev.millrace.publish.deliver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.millrace.connectors.Connectors;
import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.job.DeliveryReport;
import dev.millrace.model.stage.Inspection;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.publish.HookedExecution;
import dev.millrace.publish.PublishFixture;
import dev.millrace.testing.RecordingExecution;
import dev.millrace.testing.TestSftp;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An SFTP server that allows no rename, list or delete. */
class DropBoxTest {
    private static final String DIRECT = "publish: {to: [{connection: box, path: in, direct: true}]}";

    @AutoClose
    private final TestSftp server;

    private final PublishFixture fixture;
    private final FileConnection box;
    private final Path folder;
    private final Path in;

    DropBoxTest(@TempDir Path folder) throws IOException {
        this.folder = folder;
        server = new TestSftp(folder.resolve("served"), true);
        server.allowOnlyUploads();
        box = server.connection("box");
        in = folder.resolve("served/in");
        fixture = new PublishFixture(folder).with("a", "n", "1\n");
    }

    @Test
    void filesArriveUnderTheirFinalNamesAndNothingElse() {
        Results results = fixture.run(DIRECT, box);

        assertThat(in.toFile().list()).containsOnly("a.csv", "manifest.json");
        assertThat(in.resolve("a.csv")).hasContent("n\n1\n");
        assertThat(results.deliveries()).extracting(DeliveryReport::state).containsOnly(DeliveryReport.State.DELIVERED);
    }

    @Test
    void withoutDirectTheErrorNamesItAndNoDataStaysHidden() {
        assertThat(fixture.refusal("publish: {to: [{connection: box, path: in}]}", box))
                .hasMessageContaining("direct: true");
        assertThat(in.toFile().listFiles()).extracting(File::length).containsOnly(0L);
    }

    @Test
    void changesNeedNamesOfTheirOwn() {
        fixture.extracting("pick: new");

        assertThat(fixture.refusal(DIRECT, box)).hasMessageContaining("{{job.time}}");
        assertThat(in).doesNotExist();
        fixture.run(
                "publish: {to: [{connection: box, path: in, direct: true, manifest: false, fileName: '{{job.time}}'}]}",
                box);
        assertThat(in.toFile().listFiles())
                .singleElement()
                .satisfies(file -> assertThat(file).hasContent("n\n1\n"));
    }

    @Test
    void aCancellationCutsNoFile() {
        RecordingExecution recorded = new RecordingExecution(folder);

        fixture.run(
                fixture.request(DIRECT, box),
                new HookedExecution(
                        recorded,
                        "Sending .*",
                        () -> assertThat(recorded.committed()).isTrue()));

        assertThat(in.resolve("a.csv")).exists();
    }

    @Test
    void aBrokenUploadIsUnconfirmedHoldsBackTheOthersAndIsRepeated() {
        String rows = "123456789\n".repeat(300_000);
        StageRequest request = fixture.with("a", "n", rows)
                .request(
                        "publish: {to: [{connection: files, path: out}, {connection: box, path: in, direct: true}]}",
                        box);
        fixture.execution = new RecordingExecution(folder);

        assertThatThrownBy(() -> fixture.run(
                        request,
                        new HookedExecution(fixture.execution, "Sending .* box: 1 MB", server::hangUpOnEveryone)))
                .hasFieldOrPropertyWithValue("code", CommonError.UNAVAILABLE);

        assertThat(fixture.execution.lastCheckpoint().deliveries())
                .filteredOn(report -> report.state() != DeliveryReport.State.PENDING)
                .extracting(DeliveryReport::location, DeliveryReport::state)
                .containsExactly(tuple("box:in/a.csv", DeliveryReport.State.UNCONFIRMED));
        assertThat(in.toFile().list()).containsOnly("a.csv");
        fixture.resume(request);
        assertThat(in.resolve("a.csv")).hasContent("n\n" + rows);
    }

    @Test
    void theConnectionTestPassesAndSaysWhatIsForbidden() {
        Inspection answer = new Connectors(fixture.datasets.store()).test(box);

        assertThat(answer.ok()).isTrue();
        assertThat(answer.message()).contains("may not be listed", "direct: true");
    }
}
