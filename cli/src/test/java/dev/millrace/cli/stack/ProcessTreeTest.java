package dev.millrace.cli.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProcessTreeTest {
    private final List<String> notices = new CopyOnWriteArrayList<>();
    private DataFolder data;
    private ProcessTree tree;

    @BeforeEach
    void prepare(@TempDir Path folder) throws IOException {
        data = new DataFolder(folder);
        data.claim().close();
        tree = new ProcessTree(data, notices::add);
    }

    @AfterEach
    void stop() {
        tree.close();
    }

    @Test
    void aProgramThatDiesIsStartedAgain() throws Exception {
        start("sleeper", "touch sleeper; exec sleep 600");
        ProcessHandle first = ProcessHandle.of(pid("sleeper")).orElseThrow();

        first.destroyForcibly();

        await().ignoreExceptions().until(() -> pid("sleeper") != first.pid());
        assertThat(notices).singleElement().asString().contains("sleeper ended with status 137");
    }

    @Test
    void aRestartThatCannotWriteItsPidOrLogIsNotTheLast() throws Exception {
        start("sleeper", "echo $$ >> ../starts; echo hello; touch sleeper; exec sleep 600");
        Path starts = data.root().resolve("starts");
        ProcessHandle first = ProcessHandle.of(pid("sleeper")).orElseThrow();
        Path away = Files.move(data.run(), data.root().resolve("away"));
        Files.move(data.log("sleeper").getParent(), data.root().resolve("no-logs"));

        first.destroyForcibly();
        await().until(() -> notices.stream().anyMatch(notice -> notice.contains("will be tried again")));
        Files.move(away, data.run());

        await().ignoreExceptions()
                .until(() -> Files.readAllLines(starts).equals(List.of("" + first.pid(), "" + pid("sleeper"))));
    }

    @Test
    void aProgramThatSaysItIsStuckIsStartedAgain() throws Exception {
        tree.start(new Program("stuck", List.of("sleep", "600"), System.getenv(), "TERM", "KILL", () -> true)
                .stuckWhen(notices::isEmpty));
        long first = pid("stuck");

        await().ignoreExceptions().until(() -> pid("stuck") != first);
        assertThat(notices).first().asString().contains("stuck has stopped making progress");
    }

    @Test
    void logsAreRotatedAndTheOldestDropped() throws Exception {
        start("talker", "yes 'a line of the log' | head -c 150000000; echo; echo last; touch talker; exec sleep 600");

        await().ignoreExceptions()
                .until(() -> Files.readString(data.log("talker")).endsWith("last\n"));
        assertThat(data.log("talker").getParent().toFile().listFiles())
                .allMatch(file -> file.length() < 21 << 20)
                .extracting(File::getName)
                .containsExactlyInAnyOrder("talker.log", "talker.log.1", "talker.log.2", "talker.log.3");
    }

    @Test
    void aProgramThatCannotStartIsReportedWithItsLog() {
        assertThatThrownBy(() -> start("failing", "echo no such setting; exit 3"))
                .hasMessageContainingAll("failing stopped", "no such setting");
    }

    @Test
    void laterLayersStopFirst() throws Exception {
        String script = "trap 'sleep %s; echo $0 >> order; exit' TERM; touch $0; while :; do sleep 0.05; done";
        start("database", script.formatted("0"));
        start("service", script.formatted("0.3"));

        tree.close();

        assertThat(data.run().resolve("order")).hasContent("service\ndatabase");
        assertThat(data.pid("service")).doesNotExist();
    }

    /** The script is ready once it has made a file with its own name. */
    private void start(String name, String script) throws Exception {
        tree.start(new Program(
                name,
                List.of("/bin/sh", "-c", script, name),
                System.getenv(),
                "TERM",
                "KILL",
                () -> Files.exists(data.run().resolve(name))));
        tree.awaitReady();
        tree.beginLayer();
    }

    private long pid(String name) throws IOException {
        return Long.parseLong(Files.readString(data.pid(name)).strip());
    }
}
