package dev.millrace.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchTest {
    /** Above the highest process id of Linux and macOS. */
    private static final String DEAD = "99999999";

    @Test
    void aSweepTakesTheFoldersOfDeadProcessesAndTheCallersOwn(@TempDir Path shared) throws IOException {
        long self = ProcessHandle.current().pid();
        String living =
                Long.toString(ProcessHandle.current().parent().orElseThrow().pid());
        for (String name : List.of(DEAD, DEAD + "-h2-1", self + "-h2-1", self + "-duckdb-1", living, "notes")) {
            Files.writeString(Files.createDirectory(shared.resolve(name)).resolve("part"), "rows");
        }

        Scratch.sweep(shared, name -> name.startsWith(self + "-h2-"));

        assertThat(shared.toFile().list()).containsExactlyInAnyOrder(self + "-duckdb-1", living, "notes");
    }
}
