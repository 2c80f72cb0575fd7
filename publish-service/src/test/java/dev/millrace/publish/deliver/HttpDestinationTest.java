package dev.millrace.publish.deliver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.millrace.connectors.http.HttpError;
import dev.millrace.model.connection.HttpConnection;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.secret.Secret;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.publish.PublishFixture;
import dev.millrace.testing.RecordingExecution;
import dev.millrace.testing.TestReceiver;
import dev.millrace.testing.TestReceiver.Call;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HttpDestinationTest {
    private static final String BATCHES = """
            parameters: [{name: key, type: encrypted, value: k-1}, {name: book, type: string, value: "a/b?"}]
            publish:
              format: {type: json}
              to: [{connection: erp, path: "/{{dataset}}?book={{book}}", headers: {X-Api-Key: "{{key}}"}, batchRows: 2}]
            """;

    @AutoClose
    private final TestReceiver server = new TestReceiver();

    private final List<Call> calls = server.calls();
    private final PublishFixture fixture;
    private final HttpConnection erp;

    HttpDestinationTest(@TempDir Path folder) throws IOException {
        fixture = new PublishFixture(folder).with("journals", "n integer", "1\n2\n3\n", "4\n5\n");
        erp = new HttpConnection(
                "erp", null, null, server.url() + "/api", Map.of("Authorization", new Secret("Bearer t-1")));
    }

    @Test
    void eachBatchIsADocumentWithTheSecretHeaders() {
        Results results = fixture.run(BATCHES, erp);

        assertThat(calls)
                .extracting(call -> call.body().replace("\n", ""))
                .containsExactly("[{\"n\":1},{\"n\":2}]", "[{\"n\":3},{\"n\":4}]", "[{\"n\":5}]");
        assertThat(calls).extracting(Call::line).containsOnly("POST /api/journals?book=a%2Fb%3F");
        assertThat(Stream.of("Authorization", "X-Api-Key", "Content-Type")
                        .map(calls.get(2).headers()::getFirst))
                .containsExactly("Bearer t-1", "k-1", "application/json");
        assertThat(results.files().get(0).report().rows()).isEqualTo(5);
    }

    @Test
    void withNoBatchesTheFileIsTheBodyAndNoManifestFollows() {
        fixture.run("publish: {to: [{connection: erp, method: PUT}]}", erp);

        assertThat(calls).extracting(Call::line, Call::body).containsExactly(tuple("PUT /api", "n\n1\n2\n3\n4\n5\n"));
    }

    @Test
    void aKeyBelongsToOneBatchOfOneJob() {
        StageRequest request = fixture.request(BATCHES, erp);
        fixture.run(request);
        fixture.run(request);
        fixture.run(BATCHES, erp);

        List<String> keys =
                calls.stream().map(call -> call.header("Idempotency-Key")).toList();
        assertThat(keys.subList(0, 3)).isEqualTo(keys.subList(3, 6));
        assertThat(keys.subList(3, 9)).doesNotHaveDuplicates();
    }

    @Test
    void anOutageBetweenBatchesRepeatsOnlyThatBatch() {
        server.answer(204, 429);

        fixture.run(BATCHES, erp);

        assertThat(calls).hasSize(4);
        assertThat(calls.get(2))
                .returns(calls.get(1).headers(), Call::headers)
                .returns(calls.get(1).body(), Call::body);
    }

    @Test
    void aRefusalFailsAtOnceAndAnOutageIsLeftToTheNextAttempt() {
        server.answer(204, 422, 503);

        assertThat(fixture.refusal(BATCHES, erp))
                .hasMessageContainingAll("batch 2", "422")
                .returns(Fault.USER, failure -> failure.code().fault());
        assertThat(fixture.refusal(BATCHES, erp).code().fault()).isEqualTo(Fault.OUTSIDE);
        assertThat(calls).hasSize(3);
    }

    @Test
    void aRequestIsRepeatedNoSoonerThanTheServerAsks() {
        server.answer(429);
        server.retryAfter("1");
        long start = System.nanoTime();

        fixture.run(BATCHES, erp);

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofSeconds(1));
        assertThat(calls).hasSize(4);
        assertThat(calls.get(1).headers()).isEqualTo(calls.get(0).headers());
    }

    @Test
    void aWaitThatIsTooLongFailsTheJobWithNoFurtherRequest() {
        server.answer(503);
        server.retryAfter(DateTimeFormatter.RFC_1123_DATE_TIME.format(
                ZonedDateTime.now(ZoneOffset.UTC).plusHours(2)));

        assertThat(fixture.refusal(BATCHES, erp))
                .hasMessageFindingMatch("a wait of 7[12]\\d\\d s")
                .returns(Fault.USER, failure -> failure.code().fault());
        assertThat(calls).hasSize(1);
    }

    @Test
    void aCancellationEndsTheWait(@TempDir Path folder) throws Exception {
        server.answer(429);
        server.retryAfter("600");
        RecordingExecution execution = new RecordingExecution(folder);
        CompletableFuture<Results> stage =
                CompletableFuture.supplyAsync(() -> fixture.run(fixture.request(BATCHES, erp), execution));
        await().until(() -> execution.lines().contains("Waiting 600 s, as the server asks"));

        execution.cancel();

        assertThat(stage)
                .failsWithin(Duration.ofSeconds(10))
                .withThrowableThat()
                .havingCause()
                .hasFieldOrPropertyWithValue("code", CommonError.STOPPED);
        assertThat(calls).hasSize(1);
    }

    @Test
    void aRefusalKeepsTheFilesFromTheOtherDestinations() {
        server.answer(400);

        fixture.refusal("publish: {to: [{connection: files}, {connection: erp}]}", erp);

        assertThat(calls).hasSize(1);
        assertThat(fixture.datasets.store().walk("files")).isEmpty();
    }

    @Test
    void aParameterCannotAddAHeaderOrLeaveTheConnection() {
        String lines =
                "parameters: [{name: p, type: string, value: \"%s\"}]\npublish: {to: [{connection: erp}, {connection: erp, %s}]}";

        assertThat(fixture.refusal(lines.formatted("a\\r\\nX-More: b", "headers: {X-Note: '{{p}}'}"), erp)
                        .code())
                .isEqualTo(HttpError.HTTP_INVALID_HEADER);
        assertThat(fixture.refusal(lines.formatted("..", "path: '/{{p}}/other'"), erp)
                        .code())
                .isEqualTo(CommonError.INVALID_PATH);
        assertThat(calls).isEmpty();
    }
}
