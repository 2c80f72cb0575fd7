package dev.millrace.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.StageState;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileSourcesTest extends SystemTest {
    private static final String TO_FILES = "publish: {to: [{connection: files}]}";

    @Test
    void anInboxIsReadOnceWhateverFailsInBetween(@TempDir Path share) throws IOException {
        variables.put("PRICES_FOLDER", share.toString());
        apply(example("price-inbox"));
        Path inbox = Files.createDirectory(share.resolve("inbox"));
        Files.writeString(
                inbox.resolve("prices-1.csv"), "\uFEFFPrice list\r\n\r\nsku;price\r\n007;1,50\r\n008;2,00\r\n");
        Path second = Files.writeString(inbox.resolve("prices-2.csv"), "Price,SKU\n3,009,oops\n");

        Job failed = ended(start("price_inbox"), JobState.FAILED);
        assertThat(failed.error().message()).startsWith("inbox/prices-2.csv, line 2: ");
        assertThat(share.resolve("done")).doesNotExist();

        Files.writeString(second, "Price,SKU\n3,009\n");
        Job mended = run("price_inbox");
        assertThat(mended.extracts().get(0).notes()).containsExactly("Skipped 2 blank or title lines");
        assertThat(inbox).isEmptyDirectory();
        assertThat(share.resolve("done").resolve(mended.id()).toFile().list()).hasSize(2);

        Job idle = run("price_inbox");
        assertThat(stage(idle, Stage.EXTRACT).state()).isEqualTo(StageState.SUCCEEDED);
        assertThat(idle.extracts().get(0).notes()).singleElement().asString().contains("no file matches");

        Files.writeString(inbox.resolve("prices-3.csv"), "sku,price\n008,4\n");
        run("price_inbox");
        assertThat(api.post(
                                Route.to("sql"),
                                Body.json(Map.of("sql", "SELECT sku, price FROM inbox_prices ORDER BY sku")))
                        .get("rows"))
                .hasToString("[[\"007\",\"1,50\"],[\"008\",\"4\"],[\"009\",\"3\"]]");
    }

    @Test
    void aKeyThatTwoFilesHoldIsLoadedFromTheLaterOneAsTheRefusalAdvises() {
        String step = "distinct: {columns: [sku], keep: last}";
        String subscription = """
                kind: Subscription
                name: ${NAME}
                type: source
                testMode: false
                extract: [{file: '${NAME}/*.csv', as: prices, pick: new}]
                load: [{dataset: prices, table: '${NAME}', key: [sku]}]
                """;
        upload(name + "/1.csv", "sku,price\na,1\nb,2\n");
        upload(name + "/2.csv", "sku,price\na,3\n");
        apply(subscription);
        assertThat(ended(start(name), JobState.FAILED).error().message()).contains(step);

        apply(subscription + "steps: [{%s}]".formatted(step));
        run(name);
        upload(name + "/3.csv", "sku,price\nb,4\n");
        run(name);

        assertThat(api.post(
                                Route.to("sql"),
                                Body.json(Map.of("sql", "SELECT sku, price FROM %s ORDER BY sku".formatted(name))))
                        .get("rows"))
                .hasToString("[[\"a\",\"3\"],[\"b\",\"4\"]]");
    }

    @Test
    void newRowsWaitWhileAFileThatTheirQueryNeedsIsMissing() {
        apply("""
                kind: Query
                name: ${NAME}
                sql: SELECT o.id, s.city FROM orders__csv o JOIN shops__csv s USING (shop) ORDER BY o.id
                output: {file: sales}
                ---
                kind: Subscription
                name: ${NAME}
                extract:
                  - {file: '{{subscription}}/orders*.csv', as: orders, pick: new}
                  - {file: '{{subscription}}/shops.csv', as: shops, ifMissing: skip}
                steps: [{query: '${NAME}'}]
                """ + TO_FILES);
        upload(name + "/orders1.csv", "id,shop\n1,a\n");

        Job waiting = run(name);
        assertThat(waiting.files()).isEmpty();
        assertThat(stage(waiting, Stage.TRANSFORM).state()).isEqualTo(StageState.SKIPPED);

        upload(name + "/shops.csv", "shop,city\na,Oslo\n");
        assertThat(file(run(name), "sales.csv")).isEqualTo("id,city\n1,Oslo\n");
        assertThat(run(name).files()).isEmpty();

        upload(name + "/orders2.csv", "id,shop\n2,a\n");
        assertThat(file(run(name), "sales.csv")).isEqualTo("id,city\n2,Oslo\n");

        api.put(Route.to("subscriptions", name, "cursors", "orders"), Body.json(Map.of("value", "2020-01-01")));
        assertThat(file(run(name), "sales.csv")).isEqualTo("id,city\n1,Oslo\n2,Oslo\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "archive: zip",
                "archive: gzip, format: {type: jsonl}",
                "format: {type: parquet}",
                "format: {type: xlsx}"
            })
    void whatMillracePublishesItReadsBack(String options) {
        String rows = "id,text\n007,\" a,\"\"b\"\"\nZoë \"\n1.50,\n=1+1,\"\"\n";
        upload(name + "/in.csv", rows);
        apply("""
                kind: Subscription
                name: ${NAME}
                extract: [{file: '${NAME}/in.csv', as: sample}]
                publish: {%s, to: [{connection: files, path: '${NAME}/out'}]}
                ---
                kind: Subscription
                name: ${NAME}_back
                extract: [{file: '${NAME}/out/*', as: sample}]
                """.formatted(options) + TO_FILES);
        run(name);

        assertThat(file(run(name + "_back"), "sample.csv")).isEqualTo(rows);
    }

    @Test
    void anHttpSourceGetsItsSecretHeaderAndIsAskedAgainAfterAnOutage() throws IOException {
        List<String> keys = new CopyOnWriteArrayList<>();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/data/sample.txt", exchange -> {
            keys.add(exchange.getRequestHeaders().getFirst("X-Key"));
            exchange.sendResponseHeaders(keys.size() == 1 ? 503 : 200, 0);
            exchange.getResponseBody().write("a|b\n1|2\n".getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        try {
            apply("""
                    {kind: Connection, name: '${NAME}', type: http, url: 'http://127.0.0.1:%s/data', headers: {X-Key: key-5Tz}}
                    ---
                    kind: Subscription
                    name: ${NAME}
                    extract: [{http: /sample.txt, connection: '${NAME}', as: sample}]
                    """.formatted(server.getAddress().getPort()) + TO_FILES);

            Job job = run(name);

            assertThat(file(job, "sample.csv")).isEqualTo("a,b\n1,2\n");
            assertThat(keys).containsExactly("key-5Tz", "key-5Tz");
            assertThat(jobs.log(job.id())).contains("503").doesNotContain("key-5Tz");
        } finally {
            server.stop(0);
        }
    }
}
