package dev.millrace.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import dev.millrace.model.connection.Connection;
import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.json.Json;
import dev.millrace.model.stage.Inspection;
import dev.millrace.store.FolderStore;
import dev.millrace.store.ObjectStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every type of file connection promises. Each test gets an empty one. */
abstract class FileConnectionContract {
    @TempDir
    Path temporary;

    Connectors connectors;
    FileConnection connection;
    ObjectStore files;

    abstract FileConnection emptyConnection() throws Exception;

    @BeforeEach
    void open() throws Exception {
        connectors = new Connectors(new FolderStore(temporary.resolve("platform")));
        connection = emptyConnection();
        files = connectors.open(connection);
    }

    @AfterEach
    void close() {
        files.close();
    }

    void save(String path, String text) {
        files.write(path, out -> out.write(text.getBytes(UTF_8)));
    }

    String contentOf(String path) throws IOException {
        try (InputStream in = files.read(path)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    static ErrorCode codeOf(Runnable action) {
        return catchThrowableOfType(Failure.class, action::run).code();
    }

    ErrorCode codeOfUsing(FileConnection other) {
        try (ObjectStore store = connectors.open(other)) {
            return codeOf(() -> store.list(""));
        }
    }

    @Test
    void theConnectionReachesAWorkerAsItWasSaved() {
        assertThat(Json.REVEALED.read(Json.REVEALED.write(connection), Connection.class))
                .isEqualTo(connection);
    }

    @Test
    void aLargeFileComesBackWholeAlsoAfterAReadThatWasGivenUp() throws IOException {
        byte[] content = new byte[3_000_001];
        new Random(1).nextBytes(content);
        files.write("large", out -> out.write(content));

        for (int wanted : List.of(10, content.length)) {
            try (InputStream in = files.read("large")) {
                assertThat(Arrays.mismatch(in.readNBytes(wanted), Arrays.copyOf(content, wanted)))
                        .isEqualTo(-1);
            }
        }
    }

    @Test
    void aFileComesBackFromFoldersThatDidNotExist() throws IOException {
        save("in/Zoë's files/50% + more.csv", "a\r\nb\n");

        assertThat(contentOf("./in//Zoë's files/50% + more.csv")).isEqualTo("a\r\nb\n");
        assertThat(files.stat("in/Zoë's files/50% + more.csv")).hasValueSatisfying(entry -> {
            assertThat(entry.key()).isEqualTo("in/Zoë's files/50% + more.csv");
            assertThat(entry.bytes()).isEqualTo(5);
            assertThat(entry.modified()).isCloseTo(Instant.now(), within(2, ChronoUnit.MINUTES));
        });
    }

    @Test
    void listingsGiveFilesInOrderWithPathsFromTheConnectionsRoot() {
        List.of("in/b", "in/.a", "in/old/c", "top").forEach(path -> save(path, "x"));

        assertThat(files.list("")).extracting(ObjectStore.Entry::key).containsExactly("top");
        assertThat(files.list("in/")).extracting(ObjectStore.Entry::key).containsExactly("in/.a", "in/b");
        assertThat(files.walk(""))
                .extracting(ObjectStore.Entry::key)
                .containsExactly("in/.a", "in/b", "in/old/c", "top");
    }

    @Test
    void aMoveMakesItsFolderAndReplacesItsTarget() throws IOException {
        for (String text : List.of("first", "second")) {
            save("in/a.csv", text);
            files.move("in/a.csv", "done/a.csv");
            assertThat(contentOf("done/a.csv")).isEqualTo(text);
        }
        assertThat(files.list("in")).isEmpty();
    }

    @Test
    void aWriteThatFailsLeavesNothing() {
        assertThat(codeOf(() -> files.write("half.csv", out -> {
                    out.write(new byte[300_000]);
                    throw new Failure(CommonError.STOPPED, "cancelled");
                })))
                .isEqualTo(CommonError.STOPPED);

        assertThat(files.walk("")).isEmpty();
    }

    @Test
    void whatIsMissingIsNoOutage() {
        save("a.csv", "x");
        files.delete("a.csv");
        files.delete("a.csv");

        assertThat(files.stat("a.csv")).isEmpty();
        assertThat(files.list("nowhere")).isEmpty();
        assertThat(codeOf(() -> files.read("a.csv"))).isEqualTo(CommonError.NOT_FOUND);
    }

    @Test
    void noPathLeadsOutside() {
        save("a.csv", "x");
        for (String path : List.of("../b.csv", "in/../../b.csv", "..", "/b.csv", "..\\b.csv", "b\r\n.csv")) {
            List<Runnable> uses = List.of(
                    () -> files.read(path),
                    () -> save(path, "x"),
                    () -> files.stat(path),
                    () -> files.list(path),
                    () -> files.walk(path),
                    () -> files.delete(path),
                    () -> files.move("a.csv", path),
                    () -> files.move(path, "a.csv"));
            assertThat(uses).as(path).extracting(FileConnectionContract::codeOf).containsOnly(CommonError.INVALID_PATH);
        }
    }

    @Test
    void testingItLeavesNoTrace() {
        Inspection answer = connectors.test(connection);

        assertThat(answer.ok()).as(answer.message()).isTrue();
        assertThat(files.walk("")).isEmpty();
    }
}
