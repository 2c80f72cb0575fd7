package dev.millrace.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.stage.Inspection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class FolderConnectionTest extends FileConnectionContract {
    @Override
    FileConnection emptyConnection() throws IOException {
        return new FolderConnection(
                "share",
                null,
                null,
                Files.createDirectory(temporary.resolve("share")).toString());
    }

    @Test
    void noSymbolicLinkLeadsOutside() throws IOException {
        Path outside = Files.createDirectory(temporary.resolve("outside"));
        Path neighbour = Files.writeString(outside.resolve("a.csv"), "not shared");
        Files.createSymbolicLink(temporary.resolve("share/folder"), outside);
        Files.createSymbolicLink(temporary.resolve("share/file.csv"), neighbour);
        Files.createSymbolicLink(temporary.resolve("share/dangling.csv"), outside.resolve("new.csv"));

        List<Runnable> uses = List.of(
                () -> files.read("file.csv"),
                () -> files.localFile("file.csv"),
                () -> files.read("folder/a.csv"),
                () -> files.list("folder"),
                () -> save("folder/new/b.csv", "x"),
                () -> save("file.csv", "x"),
                () -> save("dangling.csv", "x"));

        assertThat(uses).extracting(FileConnectionContract::codeOf).containsOnly(CommonError.INVALID_PATH);
        assertThat(outside.toFile().list()).containsExactly("a.csv");
        assertThat(neighbour).hasContent("not shared");
    }

    @Test
    void aTestNamesAFolderThatIsNotThere() {
        Inspection answer = connectors.test(new FolderConnection(
                "gone", null, null, temporary.resolve("unmounted").toString()));

        assertThat(answer.ok()).isFalse();
        assertThat(answer.message()).contains("no folder", "unmounted");
    }
}
