package dev.millrace.extract.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.connectors.Connectors;
import dev.millrace.connectors.FileMoves;
import dev.millrace.extract.DatasetText;
import dev.millrace.model.job.Mode;
import dev.millrace.model.job.Stage;
import dev.millrace.model.json.Json;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.Cursor;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.Results;
import dev.millrace.testing.Requests;
import dev.millrace.testing.TestSftp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A file whose move is refused has been delivered all the same. */
class UnmovedFilesTest extends FileTest {
    private final Map<String, Cursor> cursors = new HashMap<>();

    /** Extracts, moves, and keeps the cursor, as a job that succeeds does. */
    private Extraction succeed(Requests job) {
        job.bindings(new Bindings(Map.of(), Map.copyOf(cursors), Map.of(), List.of()));
        Results read = Results.NONE.withExtracts(List.of(run(job)));
        Extraction moved = FileMoves.apply(
                        new Connectors(datasets.store()), job.results(read).to(Stage.PUBLISH), execution)
                .extracts()
                .get(0);
        if (moved.cursor() != null) {
            cursors.put("input", Json.PUBLIC.read(Json.PUBLIC.write(moved.cursor()), Cursor.class));
        }
        return moved;
    }

    @ParameterizedTest
    @CsvSource({"all, DELTA", "newest, DELTA", "new, DELTA", "new, FULL"})
    void itIsReadOnceAndMovedByTheFirstJobThatCan(String pick, Mode mode) throws IOException {
        Requests job = job("file: 'in/*.csv', moveTo: done, pick: " + pick).mode(mode);
        save("in/a.csv", "n\n1\n");
        Path obstacle = save("done", "a file where the folder should be");

        Extraction first = succeed(job);
        assertThat(csv(first)).isEqualTo("n\n1\n");
        assertThat(first.notes())
                .singleElement()
                .asString()
                .contains("could not be moved: 1", "done/a.csv", "CONFLICT");
        assertThat(succeed(job).skipped()).isTrue();

        Files.delete(obstacle);
        save("in/b.csv", "n\n2\n");

        assertThat(csv(succeed(job))).isEqualTo("n\n2\n");
        assertThat(fileAt("done").toFile().list()).containsExactlyInAnyOrder("a.csv", "b.csv");
        assertThat(cursors.get("input").unmoved()).isEmpty();
    }

    @Test
    void oneRefusalHoldsUpNoOtherFileAndAFileThatIsPutBackOrReplacedIsRead() throws IOException {
        Requests job = job("file: 'in/**', moveTo: done");
        Stream.of("in/a/1.csv", "in/b/2.csv", "done/a").forEach(path -> save(path, "path\n" + path + "\n"));
        succeed(job);

        Files.move(fileAt("done/b/2.csv"), fileAt("in/b/2.csv"));
        assertThat(csv(succeed(job))).isEqualTo("path\nin/b/2.csv\n");

        save("in/a/1.csv", "path\nsent again\n");
        assertThat(csv(succeed(job))).isEqualTo("path\nsent again\n");
    }

    @Test
    void aJobForAnotherFolderDoesNotForgetIt() {
        Stream.of("in/mon/a.csv", "in/tue/a.csv", "done").forEach(path -> save(path, "n\n1\n"));
        Requests job = job("file: 'in/{{day}}/*.csv', moveTo: done");

        assertThat(Stream.of("mon", "tue", "mon", "tue")
                        .map(day -> succeed(job.overrides(Map.of("day", day))).skipped()))
                .containsExactly(false, false, true, true);
    }

    @Test
    void aServerThatGoesDownBeforeTheMoveDoesNotFailTheJob() throws Exception {
        Requests job;
        Extraction read;
        try (TestSftp server = new TestSftp(folder.resolve("served"), false)) {
            Files.setLastModifiedTime(
                    Files.writeString(folder.resolve("served/a.csv"), "n\n1\n"), FileTime.fromMillis(1_000_000));
            job = job("connection: far, file: '*.csv', moveTo: done", server.connection("far"));
            read = run(job);
        }

        Results results = FileMoves.apply(
                new Connectors(datasets.store()),
                job.results(Results.NONE.withExtracts(List.of(read))).to(Stage.PUBLISH),
                execution);

        assertThat(results.extracts().get(0).cursor().unmoved())
                .isEqualTo(read.moves())
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"k3y", "a-long-secret-key-51"})
    void anEncryptedParameterIsInNothingThatIsStored(String secret) throws IOException {
        Requests job = Requests.of("""
                kind: Subscription
                name: load
                parameters: [{name: key, type: encrypted, value: %s}]
                extract: [{as: input, file: 'in/{{key}}/*{{key}}*.csv', pick: new, moveTo: 'done/x{{key}}', ifMissing: skip}]
                """.formatted(secret));
        Extraction none = succeed(job);
        save("in/%1$s/a%1$s.csv".formatted(secret), "n\n1\n");
        save("in/%1$s/b-%1$s.csv".formatted(secret), "n,m\n2,3\n");
        Path obstacle = save("done", "");

        Extraction some = succeed(job);
        Files.delete(obstacle);
        succeed(job);

        assertThat(none.notes()).singleElement().asString().contains("in/***/");
        assertThat(some.notes()).hasSize(2);
        assertThat(Json.PUBLIC.write(List.of(none, some))
                        + DatasetText.csv(datasets, some.cursor().delivered()))
                .doesNotContain(secret);
        assertThat(fileAt("done/x" + secret).toFile().list()).hasSize(2);
    }
}
