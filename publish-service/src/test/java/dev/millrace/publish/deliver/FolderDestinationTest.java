package dev.millrace.publish.deliver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.connectors.Connectors;
import dev.millrace.connectors.FolderConnection;
import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.job.FileReport;
import dev.millrace.model.job.Stage;
import dev.millrace.model.json.Json;
import dev.millrace.model.stage.JobContext;
import dev.millrace.model.stage.PublishedFile;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.publish.PublishError;
import dev.millrace.testing.RecordingExecution;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** The contract, and what is the same at every type of file connection and so is tested only here. */
class FolderDestinationTest extends FileDestinationContract {
    @Override
    FileConnection emptyConnection() {
        return new FolderConnection(
                "partner", null, null, temporary.resolve("share").toString());
    }

    @Test
    void defaultCsvIsTheDatasetsOwnPartsInAFolderOfTheJob() {
        StageRequest request = fixture.request("publish: {datasets: [a], to: [{connection: partner}]}", partner);

        PublishedFile file = fixture.run(request).files().get(0);

        assertThat(file.parts()).isEqualTo(request.results().datasets().get("a").parts());
        assertThat(file.report().locations())
                .containsExactly("partner:outbound/export/" + request.job().id() + "/a.csv");
    }

    @Test
    void eachDestinationHasItsOwnNamesManifestAndRuleForEmptyFiles() throws IOException {
        Results results = fixture.run("""
                parameters: [{name: day, type: date, value: 2027-01-02}]
                publish:
                  to:
                    - {connection: partner, path: one, fileName: "{{dataset}}_{{day}}.txt", whenEmpty: skip}
                    - {connection: partner, path: "two/{{day}}", manifest: false}
                """, partner);

        assertThat(paths())
                .containsExactly(
                        "one/a_2027-01-02.txt", "one/manifest.json", "two/2027-01-02/a.csv", "two/2027-01-02/b.csv");
        assertThat(Json.PUBLIC.mapper().readTree(text("one/manifest.json")).findValuesAsText("name"))
                .containsExactly("a_2027-01-02.txt");
        assertThat(results.files())
                .extracting(file -> file.report().locations().size())
                .containsExactly(2, 1);
    }

    @Test
    void withOnlyEmptyFilesSkipWritesNothingAndFailFails() {
        String publish = "publish: {datasets: [b], to: [{connection: partner, whenEmpty: %s}]}";

        assertThat(fixture.run(publish.formatted("skip"), partner).files()).isEmpty();
        assertThat(fixture.refusal(publish.formatted("fail"), partner).code()).isEqualTo(PublishError.EMPTY_DATASET);
        assertThat(paths()).isEmpty();
    }

    @Test
    void aZipHoldsEveryFileAndIsTheSameOnARetry() throws IOException {
        StageRequest request = createdAt(
                "2027-01-02T03:04:06Z",
                fixture.request("publish: {archive: zip, to: [{connection: partner, path: drop}]}", partner));
        FileReport first = fixture.run(request).files().get(0).report();

        assertThat(fixture.run(request).files())
                .extracting(PublishedFile::report)
                .containsExactly(first);
        try (ZipFile zip =
                new ZipFile(temporary.resolve("share/drop/export.zip").toFile())) {
            assertThat(zip.stream().map(ZipEntry::getName)).containsExactly("a.csv", "b.csv");
            assertThat(zip.getInputStream(zip.getEntry("a.csv"))).hasContent("n\n1\n2\n");
            assertThat(zip.getEntry("a.csv").getTimeLocal()).isEqualTo("2027-01-02T03:04:06");
        }
    }

    @Test
    void gzipCompressesEachFile() throws IOException {
        try (InputStream in = new GZIPInputStream(
                Files.newInputStream(fixture.file("datasets: [a], archive: gzip, format: {type: jsonl}")))) {
            assertThat(in).hasContent("{\"n\":\"1\"}\n{\"n\":\"2\"}\n");
        }
    }

    @Test
    void aParameterCannotLeadOutside() {
        for (String field : List.of("path", "fileName")) {
            String lines =
                    "parameters: [{name: p, type: string, value: ../up}]\npublish: {datasets: [a], to: [{connection: partner, %s: '{{p}}'}]}";

            assertThat(fixture.refusal(lines.formatted(field), partner).code()).isEqualTo(CommonError.INVALID_PATH);
        }
    }

    @Test
    void anEncryptedParameterIsInNoLocation() {
        Results results = fixture.run("""
                parameters: [{name: box, type: encrypted, value: hush}]
                publish: {datasets: [a], to: [{connection: partner, path: "{{box}}", manifest: false}]}
                """, partner);

        assertThat(paths()).containsExactly("hush/a.csv");
        assertThat(results.files().get(0).report().locations()).containsExactly("partner:***/a.csv");
    }

    @Test
    void twoFilesCannotShareAName() {
        assertThat(fixture.refusal("publish: {to: [{connection: partner, fileName: all.csv}]}", partner)
                        .code())
                .isEqualTo(PublishError.FILE_NAME_CLASH);
    }

    @Test
    void aCancellationAfterStagingLeavesNothing() throws Exception {
        RecordingExecution execution = new RecordingExecution(temporary);
        try (Delivery delivery = Delivery.of(
                fixture.request(TO_DROP, partner),
                execution,
                fixture.datasets,
                new Connectors(fixture.datasets.store()))) {
            delivery.stage();
            execution.cancel();

            assertThatThrownBy(delivery::deliver).hasMessageContaining("cancelled");
        }
        assertThat(paths()).isEmpty();
    }

    @Test
    void aRenameThatFailsLeavesNoManifestAndTheRetryCompletesTheSet() throws IOException {
        save("drop/manifest.json", "old");
        Path obstacle = Files.createDirectory(temporary.resolve("share/drop/b.csv"));

        fixture.refusal(TO_DROP, partner);
        assertThat(paths()).containsExactly("drop/a.csv");

        Files.delete(obstacle);
        fixture.run(TO_DROP, partner);
        assertThat(paths()).containsExactly("drop/a.csv", "drop/b.csv", "drop/manifest.json");
    }

    @Test
    void anAttemptAfterTheFilesWereDeliveredDoesNotSendThemAgain() throws IOException {
        fixture.run(TO_DROP, partner);
        Results checkpoint = fixture.execution.lastCheckpoint();
        Files.delete(temporary.resolve("share/drop/a.csv"));

        Results results = fixture.run(
                fixture.requests(TO_DROP, partner).results(checkpoint).to(Stage.PUBLISH));

        assertThat(results.files()).hasSize(2).isEqualTo(checkpoint.files());
        assertThat(paths()).doesNotContain("drop/a.csv");
    }

    private static StageRequest createdAt(String time, StageRequest request) {
        JobContext job = request.job();
        JobContext dated = new JobContext(
                job.id(),
                job.mode(),
                job.testMode(),
                job.trigger(),
                Instant.parse(time),
                job.admission(),
                job.fiscalYearStart());
        return new StageRequest(
                request.executionId(), request.stage(), dated, request.plan(), request.bindings(), request.results());
    }
}
