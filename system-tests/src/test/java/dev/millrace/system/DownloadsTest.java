package dev.millrace.system;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.store.ObjectStore;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DownloadsTest extends SystemTest {
    private final List<Socket> stalled = new ArrayList<>();

    @AfterEach
    void hangUp() throws IOException {
        for (Socket client : stalled) {
            client.close();
        }
        stalled.clear();
    }

    /** Without back-pressure, the stalled ones alone would take more than config-service's memory. */
    @Test
    void downloadsAreWholeBesideManyThatStall() throws IOException {
        int bytes = 32 << 20;
        upload(name, "x".repeat(bytes));
        stall("/files/" + name, 30);

        List<CompletableFuture<Long>> lengths = IntStream.range(0, 10)
                .mapToObj(each -> lengthOf("/files/" + name))
                .toList();

        assertThat(lengths.stream().map(CompletableFuture::join)).containsOnly((long) bytes);
        // MinIO holds a delete back while the object is being read.
        hangUp();
        api.delete(Route.file(name));
    }

    /** There are more of them than the reporting database's pool has connections. */
    @Test
    void stalledDownloadsOfATableLeaveTheDatabaseToOthers() throws IOException {
        String csv = "a\n" + ("x".repeat(999) + "\n").repeat(16_000);
        api.put(Route.to("custom-tables", name + "__ct"), Body.text("text/csv", csv));
        String rows = "/custom-tables/%s__ct/rows".formatted(name);
        stall(rows, 40);
        eventually()
                .until(() -> stalled.stream().filter(DownloadsTest::isAnswered).count() >= 12);

        assertThat(api.get(Route.to("custom-tables", name + "__ct"))
                        .path("rows")
                        .asInt())
                .isEqualTo(16_000);
        assertThat(stalled).filteredOn(DownloadsTest::isAnswered).hasSize(12);
        hangUp();
        assertThat(lengthOf(rows).join()).isEqualTo(csv.length());
    }

    @ParameterizedTest
    @CsvSource({"10, has changed in the store", "1000000, No full answer"})
    void aDamagedFileIsAnErrorAndIsNotSaved(int characters, String complaint, @TempDir Path folder) {
        source("CREATE TABLE t AS SELECT repeat('x', %d) AS a".formatted(characters));
        apply(EXPORT);
        Job job = run(name);
        try (ObjectStore store = stack.openStore()) {
            store.walk("jobs/" + job.id())
                    .forEach(part -> store.write(part.key(), out -> out.write(new byte[(int) part.bytes()])));
        }

        CommandLine.Result download = millrace("download", job.id(), "-o", folder);

        assertThat(download.status()).isNotZero();
        assertThat(download.err()).contains(complaint);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theFileAreaIsListedPageByPage() {
        List<String> paths = Stream.of("a.csv", "a/1", "a/b/2", "a0", "b")
                .map(path -> name + "/" + path)
                .toList();
        paths.forEach(path -> upload(path, "a\n"));

        assertThat(api.list(Route.to("files").with("folder", name).with("limit", 2), 100))
                .extracting(file -> file.path("path").asText())
                .isEqualTo(paths);
    }

    private void stall(String path, int clients) throws IOException {
        URI server = URI.create(stack.endpoints().api());
        String request = "GET /api/v1%s HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\n\r\n"
                .formatted(path, server.getAuthority(), stack.token());
        for (int count = 0; count < clients; count++) {
            Socket client = new Socket(server.getHost(), server.getPort());
            stalled.add(client);
            client.getOutputStream().write(request.getBytes(US_ASCII));
        }
    }

    private static boolean isAnswered(Socket client) {
        try {
            return client.getInputStream().available() > 0;
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private CompletableFuture<Long> lengthOf(String path) {
        AtomicLong bytes = new AtomicLong();
        return stack.get(
                        "config-service",
                        "/api/v1" + path,
                        HttpResponse.BodyHandlers.ofByteArrayConsumer(
                                block -> block.ifPresent(each -> bytes.addAndGet(each.length))))
                .thenApply(reply -> bytes.get());
    }
}
