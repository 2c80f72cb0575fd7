package dev.millrace.publish.deliver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.connectors.Connectors;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.Mode;
import dev.millrace.model.job.Stage;
import dev.millrace.model.json.Json;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.publish.PublishError;
import dev.millrace.publish.PublishFixture;
import dev.millrace.testing.RecordingExecution;
import dev.millrace.testing.Requests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which files wait for the one before them. {@link FileDestinationContract} shows it for each type of connection. */
class UncollectedFilesTest {
    private final PublishFixture fixture;
    private final Path drop;

    UncollectedFilesTest(@TempDir Path folder) {
        fixture = new PublishFixture(folder).with("a", "n", "1\n");
        drop = folder.resolve("platform/files/drop");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pick: new    | none | manifest: true    | delta | true
            pick: new    | none | manifest: false   | full  | true
            pick: new    | zip  | manifest: true    | delta | true
            pick: new    | gzip | manifest: true    | delta | true
            moveTo: done | none | manifest: true    | delta | true
            pick: all    | none | ifExists: fail    | delta | true
            pick: new    | none | ifExists: replace | delta | false
            pick: all    | zip  | manifest: true    | delta | false
            """)
    void aSecondJobWaitsOnlyWhereRowsWouldBeLost(
            String extract, String archive, String option, String mode, boolean waits) throws IOException {
        String lines = "publish: {archive: %s, to: [{connection: files, path: drop, fileName: out, %s}]}"
                .formatted(archive, option);
        fixture.extracting(extract).run(lines);
        byte[] first = Files.readAllBytes(drop.resolve("out"));
        Requests second =
                fixture.with("a", "n", "2\n").requests(lines).mode(mode.equals("full") ? Mode.FULL : Mode.DELTA);

        Throwable thrown = catchThrowable(() -> fixture.run(second.to(Stage.PUBLISH)));

        assertThat(thrown == null ? null : Failure.of(thrown).code())
                .isEqualTo(waits ? PublishError.NOT_COLLECTED : null);
        assertThat(Arrays.equals(first, Files.readAllBytes(drop.resolve("out"))))
                .isEqualTo(waits);
    }

    @Test
    void neitherTheSameRowsNorNoRowsReplaceAFile() {
        String lines = "publish: {to: [{connection: files, path: drop, whenEmpty: %s}]}";
        fixture.extracting("pick: new").run(lines.formatted("publish"));
        assertThat(fixture.refusal(lines.formatted("publish")).code()).isEqualTo(PublishError.NOT_COLLECTED);

        fixture.with("a", "n");

        assertThat(fixture.refusal(lines.formatted("publish")).code()).isEqualTo(PublishError.NOT_COLLECTED);
        assertThat(fixture.run(lines.formatted("skip")).files()).isEmpty();
        assertThat(drop.resolve("a.csv")).hasContent("n\n1\n");
    }

    @Test
    void aFileThatArrivesDuringStagingIsNotReplaced(@TempDir Path scratch) throws IOException {
        StageRequest request =
                fixture.extracting("pick: new").request("publish: {to: [{connection: files, path: drop}]}");
        try (Delivery delivery = Delivery.of(
                request, new RecordingExecution(scratch), fixture.datasets, new Connectors(fixture.datasets.store()))) {
            delivery.stage();
            Files.writeString(drop.resolve("a.csv"), "theirs");

            assertThatThrownBy(delivery::deliver).hasFieldOrPropertyWithValue("code", PublishError.NOT_COLLECTED);
        }
        assertThat(drop.resolve("a.csv")).hasContent("theirs");
    }

    @Test
    void aManifestKeepsListingTheChangesThatAreStillThere() throws IOException {
        String lines = "publish: {to: [{connection: files, path: drop, fileName: %s.csv}]}";
        fixture.extracting("pick: new");
        List.of("mon", "tue", "wed").forEach(day -> fixture.run(lines.formatted(day)));
        Files.delete(drop.resolve("tue.csv"));

        fixture.run(lines.formatted("thu"));

        JsonNode manifest =
                Json.PUBLIC.mapper().readTree(drop.resolve("manifest.json").toFile());
        assertThat(manifest.get("files").findValuesAsText("name")).containsExactly("thu.csv");
        assertThat(manifest.get("earlier").findValuesAsText("name")).containsExactly("mon.csv", "wed.csv");
    }

    @Test
    void theRefusalShowsNoEncryptedParameter() {
        String lines = """
                parameters: [{name: box, type: encrypted, value: hush}]
                publish: {to: [{connection: files, path: "{{box}}", fileName: "x{{box}}.csv"}]}""";
        Results first = fixture.extracting("pick: new").run(lines);

        assertThat(fixture.refusal(lines)).hasMessageContaining("files:***/x***.csv");
        assertThat(Json.PUBLIC.write(first)).doesNotContain("hush");
    }
}
