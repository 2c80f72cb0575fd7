package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Stage;
import dev.millrace.model.json.Json;
import dev.millrace.testing.TestFtp;
import dev.millrace.testing.TestPostgres;
import dev.millrace.testing.TestReceiver;
import dev.millrace.testing.TestSftp;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeliveryTest extends SystemTest {
    @TempDir
    Path served;

    @Test
    void theNightlyExampleSendsEachOrderOnce() throws IOException {
        TestPostgres shop = shop();
        try (TestSftp partner = new TestSftp(served, true)) {
            variables.putAll(Map.of(
                    "PARTNER_HOST",
                    "127.0.0.1",
                    "PARTNER_PORT",
                    Integer.toString(partner.port()),
                    "PARTNER_USER",
                    TestSftp.USER,
                    "PARTNER_PASSWORD",
                    TestSftp.PASSWORD,
                    "PARTNER_HOST_KEY",
                    TestSftp.hostKey()));
            assertThat(apply(example("nightly-sftp")).path("warnings")).isEmpty();

            Job first = run("nightly_orders");
            assertThat(Files.readAllLines(delivered(first))).hasSize(100_001);
            assertThat(run("nightly_orders").files()).isEmpty();

            shop.execute("INSERT INTO orders VALUES (100001, 1, 2, 3, '2027-01-02 03:04:05+00')");
            Job third = run("nightly_orders");

            assertThat(Files.readString(delivered(third)))
                    .isEqualTo("id|product_id|quantity|placed_at\r\n100001|2|3|2027-01-02 03:04:05+00\r\n");
            assertThat(served.resolve("in").toFile().list()).hasSize(2);
        } finally {
            api.delete(Route.to("subscriptions", "nightly_orders"));
        }
    }

    @Test
    void theHttpExampleSendsBatchesAndThenItsWebhook() throws IOException {
        shop();
        try (TestReceiver erp = new TestReceiver()) {
            variables.putAll(Map.of("ERP_URL", erp.url(), "ERP_TOKEN", "erp-token-5Rt"));
            apply(example("http-push"));

            Job job = run("sales_to_erp");
            eventually().until(() -> erp.calls().size() >= 4);

            assertThat(erp.calls())
                    .extracting(TestReceiver.Call::line)
                    .containsExactly("POST /journals", "POST /journals", "POST /journals", "POST /jobs");
            assertThat(erp.calls())
                    .extracting(call -> call.header("Authorization"))
                    .containsOnly("Bearer erp-token-5Rt");
            List<JsonNode> batches = erp.calls().subList(0, 3).stream()
                    .map(call -> Json.PUBLIC.read(call.body(), JsonNode.class))
                    .toList();
            assertThat(batches).extracting(JsonNode::size).containsExactly(25, 25, 10);
            assertThat(batches.get(0).get(0).toString()).matches("\\{\"sku\":\"TEA-001\",\"amount\":\\d+(\\.\\d+)?}");
            assertThat(batches.stream().flatMap(JsonNode::valueStream))
                    .containsExactlyElementsOf(Json.PUBLIC.read(file(job, "journals.json"), JsonNode.class));
        }
    }

    @Test
    void aWrongHostKeyFailsAtOnceAndTheTestShowsTheRightOne() throws IOException {
        try (TestSftp partner = new TestSftp(served, false)) {
            applySftp(partner, "unknown");

            Job job = ended(start(name), JobState.FAILED);
            assertThat(job.error().code()).isEqualTo("HOST_KEY_MISMATCH");
            assertThat(stage(job, Stage.PUBLISH).attempts()).isOne();

            applySftp(
                    partner,
                    api.post(Route.to("connections", name, "test"), Body.json(Map.of()))
                            .path("hostKey")
                            .asText());
            assertThat(delivered(run(name))).hasContent("a\n1\n");
        }
    }

    @Test
    void anOutageIsRetriedAndSoIsARefusalOnRequestWithoutExtractingAgain() throws IOException {
        try (TestReceiver erp = new TestReceiver()) {
            erp.answer(503, 400);
            upload(name + ".csv", "a\n1\n");
            variables.put("URL", erp.url());
            apply("""
                    {kind: Connection, name: '${NAME}', type: http, url: '${URL}'}
                    ---
                    {kind: Subscription, name: '${NAME}', extract: [{file: '${NAME}.csv', connection: files, as: input}], publish: {to: [{connection: '${NAME}'}]}}
                    """);

            Job failed = ended(start(name), JobState.FAILED);
            assertThat(stage(failed, Stage.PUBLISH).attempts()).isEqualTo(2);

            upload(name + ".csv", "a\nchanged since\n");
            millrace("retry", failed.id()).succeeded();
            ended(failed, JobState.SUCCEEDED);

            assertThat(erp.calls())
                    .hasSize(3)
                    .extracting(TestReceiver.Call::body)
                    .containsOnly("a\n1\n");
            assertThat(erp.calls().stream()
                            .map(call -> call.header("Idempotency-Key"))
                            .distinct())
                    .hasSize(1);
        }
    }

    @Test
    void aFileIsFetchedOverFtpAndPublishedAsParquetOverSftp() throws Exception {
        try (TestFtp source = new TestFtp(served.resolve("ftp"), TestFtp.Tls.EXPLICIT);
                TestSftp partner = new TestSftp(served, false)) {
            Files.writeString(served.resolve("ftp/prices.csv"), "a\n1\n2\n");
            apply(source.definition(name + "_in"));
            apply(partner.definition(name));
            apply("""
                    kind: Subscription
                    name: ${NAME}
                    extract: [{file: '*.csv', connection: '${NAME}_in', as: prices, moveTo: done}]
                    publish: {format: {type: parquet}, to: [{connection: '${NAME}'}]}
                    """);

            Job job = run(name);

            assertThat(job.files().get(0).rows()).isEqualTo(2);
            assertThat(delivered(job))
                    .content(StandardCharsets.ISO_8859_1)
                    .startsWith("PAR1")
                    .endsWith("PAR1");
            assertThat(served.resolve("ftp/done/prices.csv")).exists();
        }
    }

    @Test
    void jobsOfOneSecondNameTheirFilesApartAndInOrder() {
        upload(name + ".csv", "a\n1\n");
        apply("""
                kind: Subscription
                name: ${NAME}
                extract: [{file: '${NAME}.csv', connection: files, as: input}]
                publish: {to: [{connection: files, path: '${NAME}', fileName: '{{job.time}}.csv'}]}
                """);

        List<Job> started = List.of(start(name), start(name), start(name));

        assertThat(started.stream()
                        .map(job -> ended(job, JobState.SUCCEEDED)
                                .files()
                                .get(0)
                                .locations()
                                .get(0))
                        .toList())
                .doesNotHaveDuplicates()
                .isSorted()
                .allMatch(location -> location.matches(".*/\\d{8}T\\d{6}Z\\.csv"));
    }

    private TestPostgres shop() throws IOException {
        TestPostgres shop = TestPostgres.newDatabase().execute(Files.readString(example("demo/source.sql")));
        save(shop.definition("shop"));
        return shop;
    }

    private void applySftp(TestSftp partner, String hostKey) {
        upload(name + ".csv", "a\n1\n");
        apply("""
                {kind: Connection, name: '${NAME}', type: sftp, host: 127.0.0.1, port: %s, user: %s, password: %s, hostKey: %s}
                ---
                {kind: Subscription, name: '${NAME}', extract: [{file: '${NAME}.csv', connection: files, as: input}], publish: {to: [{connection: '${NAME}'}]}}
                """.formatted(partner.port(), TestSftp.USER, TestSftp.PASSWORD, hostKey));
    }

    private Path delivered(Job job) {
        return served.resolve(job.files().get(0).locations().get(0).split(":")[1]);
    }
}
