package dev.millrace.extract.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.millrace.connectors.Connectors;
import dev.millrace.connectors.FileMoves;
import dev.millrace.extract.file.format.FileError;
import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.job.Mode;
import dev.millrace.model.job.Stage;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.Cursor;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.Results;
import dev.millrace.store.ObjectStore;
import dev.millrace.testing.Requests;
import dev.millrace.testing.TestFtp;
import dev.millrace.testing.TestS3;
import dev.millrace.testing.TestSftp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PickingTest extends FileTest {
    @Test
    void manySmallFilesMakeOnePart() {
        for (int file = 1; file <= 8; file++) {
            save(file + ".csv", file == 2 ? "b,a\nx,2\n" : "a\n" + file + "\n");
        }

        Extraction all = run(job("file: '*.csv'"));

        assertThat(csv(all)).isEqualTo("a,b\n1,\n2,x\n3,\n4,\n5,\n6,\n7,\n8,\n");
        assertThat(all.dataset().parts()).extracting(Part::rows).containsExactly(8L);
    }

    private static final String NEW_FILES = "file: 'in/*.csv', pick: new";

    private void saveDated(String path, String value, String day) throws IOException {
        Files.setLastModifiedTime(save(path, "n\n" + value + "\n"), FileTime.from(Instant.parse(day + "T00:00:00Z")));
    }

    private static Requests after(Cursor cursor, String extract, Definition... more) {
        return job(extract, more).bindings(new Bindings(Map.of(), Map.of("input", cursor), Map.of(), List.of()));
    }

    private void applyMoves(Requests job, Extraction extraction) {
        FileMoves.apply(
                new Connectors(datasets.store()),
                job.results(Results.NONE.withExtracts(List.of(extraction))).to(Stage.PUBLISH),
                execution);
    }

    @Test
    void filesAreStackedInNameOrderByColumnName() {
        save("in/day2.csv", "QTY,id,note\n60,2,late\n");
        save("in/day1.csv", "id,qty\n1,50\n");

        Extraction extraction = run(job("file: in/day*.csv"));

        assertThat(csv(extraction)).isEqualTo("id,qty,note\n1,50,\n2,60,late\n");
        assertThat(extraction.notes()).singleElement().asString().contains("in/day1.csv", "[note]");
    }

    @Test
    void aMissingFileIsReportedWithWhatItsFolderHolds() {
        save("in/Orders.csv", "a\n");

        assertThat(refusal("file: in/orders.csv"))
                .hasMessage(
                        "Extract 'input': no file matches 'in/orders.csv' in connection 'files'; the folder 'in/' has Orders.csv. Put the file there, correct 'file' (letter case counts), or set 'ifMissing: skip'");
        assertThat(refusal("file: 'out/*.csv'")).hasMessageContaining("the folder 'out/' has no files");
    }

    @Test
    void unrelatedFilesAreNotStacked() {
        save("a.csv", "x,y\n1,2\n");
        save("b.csv", "3,4\n5,6\n");

        assertThat(refusal("file: '*.csv'").code()).isEqualTo(FileError.COLUMNS_DIFFER);
    }

    @Test
    void patternsReachFoldersAndPassOverClutter() {
        Stream.of("in/a.csv", "in/x/b.csv", "in/x/y/c [1].csv", "in/.hidden.csv", "in/~$lock.csv", "in/d.csv.part")
                .forEach(path -> save(path, "path\n" + path + "\n"));

        assertThat(read("file: 'in/*'")).isEqualTo("path\nin/a.csv\n");
        assertThat(read("file: 'in/*/?.csv'")).isEqualTo("path\nin/x/b.csv\n");
        assertThat(read("file: './in/**/*.csv'")).isEqualTo("path\nin/a.csv\nin/x/b.csv\nin/x/y/c [1].csv\n");
        assertThat(read("file: 'in/x/y/c [1].csv'")).contains("[1]");
    }

    @Test
    void aParameterIsAValueAndNeverAPatternOrAWayOut() {
        save("in/mon.csv", "n\n1\n");
        Function<String, ErrorCode> codeFor = day -> catchThrowableOfType(
                        Failure.class, () -> run(job("file: 'in/{{day}}.csv'").overrides(Map.of("day", day))))
                .code();

        assertThat(read("file: 'in/{{day}}.csv'")).isEqualTo("n\n1\n");
        assertThat(codeFor.apply("*")).isEqualTo(FileError.FILE_NOT_FOUND);
        assertThat(Stream.of("../../jobs/x", "..\\x").map(codeFor)).containsOnly(CommonError.INVALID_PATH);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "file: ../a.csv",
                "file: /a.csv",
                "file: a.csv, moveTo: done/../..",
                "connection: web, http: /a/../../b"
            })
    void aLiteralPathThatLeavesItsConnectionIsRefusedOnSave(String extract) {
        assertThatThrownBy(() -> job(extract))
                .isInstanceOf(InvalidDefinition.class)
                .hasMessageContaining("outside its connection");
    }

    @Test
    void aNameThatSqlAndFilesCannotCarryIsRefusedOnSave() {
        assertThatThrownBy(() -> Requests.of("{kind: Subscription, name: s, extract: [{file: a.csv, as: ../a}]}"))
                .hasMessageContaining("can't be the name");
    }

    @Test
    void noMatchFailsUnlessItMayBeSkipped() {
        assertThat(refusal("file: 'in/*.csv'")).hasMessageContainingAll("in/*.csv", "ifMissing: skip");
        assertThat(run(job("file: 'in/*.csv', ifMissing: skip")).skipped()).isTrue();
    }

    @Test
    void newestGoesByTimeNotByName() throws IOException {
        saveDated("in/a.csv", "newer", "2027-01-02");
        saveDated("in/b.csv", "older", "2027-01-01");

        assertThat(read("file: 'in/*.csv', pick: newest")).isEqualTo("n\nnewer\n");
    }

    @Test
    void theNewestFileTakesTheOlderOnesAlong() throws IOException {
        saveDated("in/a.csv", "newer", "2027-01-02");
        saveDated("in/b.csv", "older", "2027-01-01");
        Requests job = job("file: 'in/*.csv', pick: newest, moveTo: done, ifMissing: skip");

        Extraction first = run(job);
        applyMoves(job, first);

        assertThat(csv(first)).isEqualTo("n\nnewer\n");
        assertThat(run(job).skipped()).isTrue();
        assertThat(fileAt("done").toFile().list()).containsExactlyInAnyOrder("a.csv", "b.csv");
    }

    @Test
    void aFolderWithTheNameOfAFileIsReadAndMovedAsThatFile() {
        save("in/sales.csv/part-0.csv", "n\n1\n");
        save("in/sales.csv/part-1.csv", "n\n2\n");
        save("in/sales.csv/_SUCCESS", "");
        Requests job = job("file: in/sales.csv, pick: newest, moveTo: done");

        Extraction extraction = run(job);
        applyMoves(job, extraction);

        assertThat(csv(extraction)).isEqualTo("n\n1\n2\n");
        assertThat(read("file: done/sales.csv")).isEqualTo("n\n1\n2\n");
    }

    @Test
    void theFilesOfADeltaTableAreRefused() {
        save("sales.parquet/part-0.parquet", "");
        save("sales.parquet/region=EU/part-1.parquet", "");
        save("sales.parquet/_delta_log/0.json", "{}");

        assertThat(Stream.of("sales.parquet", "sales.parquet/*.parquet", "sales.parquet/region=EU/*.parquet"))
                .allSatisfy(file ->
                        assertThat(refusal("file: '%s'".formatted(file))).hasMessageContaining("Delta"));
    }

    @Test
    void aCursorThatNamesItsFilesInClearStillCounts() throws IOException {
        saveDated("in/a.csv", "a", "2027-01-05");
        saveDated("in/b.csv", "b", "2027-01-05");
        Part list = datasets.writeRows("list", out -> out.write("in/a.csv", "4 2027-01-05T00:00:00Z"));
        Dataset read = new Dataset(List.of(Column.text("path"), Column.text("state")), List.of(list));

        Extraction second =
                run(after(new Cursor("2027-01-05T00:00:00Z", Cursor.Kind.TIME, "files", read, null), NEW_FILES));

        assertThat(csv(second)).isEqualTo("n\nb\n");
        assertThat(run(after(second.cursor(), NEW_FILES)).skipped()).isTrue();
    }

    @Test
    void newGivesEachStateOfAFileOnceEvenIfItArrivesWithAnOldDate() throws IOException {
        saveDated("in/a.csv", "a", "2027-01-05");
        saveDated("in/b.csv", "b", "2027-01-05");
        Extraction first = run(job(NEW_FILES));
        saveDated("in/b.csv", "B", "2027-01-06");
        saveDated("in/c.csv", "c", "2020-01-01");
        Extraction second = run(after(first.cursor(), NEW_FILES));
        Extraction third = run(after(second.cursor(), NEW_FILES));
        Extraction full = run(after(second.cursor(), NEW_FILES).mode(Mode.FULL));

        assertThat(Stream.of(first, second, full).map(this::csv))
                .containsExactly("n\na\nb\n", "n\nB\nc\n", "n\na\nB\nc\n");
        assertThat(third.skipped()).isTrue();
        assertThat(third.cursor()).isNull();
        assertThat(List.of(second.changesOnly(), full.changesOnly())).containsExactly(true, false);
    }

    @Test
    void aFileThatWasAwayForAWhileIsNotNew() throws IOException {
        saveDated("in/a.csv", "a", "2027-01-05");
        Cursor first = run(job(NEW_FILES)).cursor();
        Files.delete(fileAt("in/a.csv"));
        saveDated("in/b.csv", "b", "2027-01-06");
        Cursor second = run(after(first, NEW_FILES)).cursor();
        saveDated("in/a.csv", "a", "2027-01-05");

        assertThat(run(after(second, NEW_FILES)).skipped()).isTrue();
    }

    @Test
    void aCursorThatAUserSetsIsATime() throws IOException {
        saveDated("in/a.csv", "a", "2027-01-01");
        saveDated("in/b.csv", "b", "2027-01-03");

        Extraction extraction = run(after(Cursor.setByUser("2027-01-02"), NEW_FILES));

        assertThat(csv(extraction)).isEqualTo("n\nb\n");
        assertThat(run(after(extraction.cursor(), NEW_FILES)).skipped()).isTrue();
        assertThatThrownBy(() -> run(after(Cursor.setByUser("soon"), NEW_FILES)))
                .hasMessageContaining("is no time");
    }

    @Test
    void movesComeLaterCanBeRepeatedAndLoseNothing() {
        Stream.of("in/a.csv", "in/x/b.csv", "in/c.csv", "done/mon/a.csv").forEach(path -> save(path, "path\n" + path));
        Requests job = job("file: 'in/**', moveTo: 'done/{{day}}'");
        Extraction extraction = run(job);
        assertThat(fileAt("in/a.csv")).exists();
        save("in/c.csv", "path\nsent again meanwhile");

        applyMoves(job, extraction);
        applyMoves(job, extraction);

        assertThat(read("file: 'in/**'")).isEqualTo("path\nsent again meanwhile\n");
        assertThat(read("file: 'done/mon/*a.csv'").lines())
                .containsExactlyInAnyOrder("path", "in/a.csv", "done/mon/a.csv");
        assertThat(fileAt("done/mon/x/b.csv")).exists();
    }

    @Test
    void aMoveToWhereThePatternLooksIsRefused() {
        save("in/a.csv", "n\n1\n");

        assertThat(refusal("file: 'in/**', moveTo: 'in/{{day}}'")).hasMessageContaining("read again");
    }

    @Test
    void aPreviewLeavesNoCursorAndMovesNothing() {
        save("in/a.csv", "n\n1\n");

        Extraction preview = run(job(NEW_FILES + ", moveTo: done").preview(10));

        assertThat(preview.cursor()).isNull();
        assertThat(preview.moves()).isEmpty();
    }

    @Test
    void newFilesAreReadAndMovedOnS3() {
        readsAndMoves(TestS3.connection("far"));
    }

    @Test
    void newFilesAreReadAndMovedOnSftp() throws Exception {
        try (TestSftp server = new TestSftp(folder.resolve("served"), false)) {
            readsAndMoves(server.connection("far"));
        }
    }

    @Test
    void newFilesAreReadAndMovedOnFtp() throws Exception {
        try (TestFtp server = new TestFtp(folder.resolve("served"), TestFtp.Tls.EXPLICIT)) {
            readsAndMoves(server.connection("far"));
        }
    }

    private void readsAndMoves(FileConnection connection) {
        String many = "2\n".repeat(1_500_000);
        try (ObjectStore files = new Connectors(datasets.store()).open(connection)) {
            files.write("in/a.jsonl", out -> out.write("{\"n\": 1}".getBytes(UTF_8)));
            files.write("in/b.csv", out -> out.write(("n\n" + many).getBytes(UTF_8)));
            String extract = "connection: far, file: 'in/*', pick: new, moveTo: done";
            assertThat(csv(run(job(extract, connection).preview(2)))).isEqualTo("n\n1\n2\n");

            Extraction extraction = run(job(extract, connection));
            assertThat(run(after(extraction.cursor(), extract, connection)).skipped())
                    .isTrue();
            applyMoves(job(extract, connection), extraction);

            assertThat(csv(extraction).equals("n\n1\n" + many)).isTrue();
            assertThat(files.walk("")).extracting(ObjectStore.Entry::key).containsExactly("done/a.jsonl", "done/b.csv");
        }
    }
}
