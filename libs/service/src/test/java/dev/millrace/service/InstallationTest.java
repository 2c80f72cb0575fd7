package dev.millrace.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.store.FolderStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InstallationTest {
    @TempDir
    Path folder;

    @Test
    void aWorkerLearnsTheIdFromTheStoreAndARestartKeepsIt() {
        Installation worker = over(folder);
        assertThat(worker.id()).isEmpty();

        String id = claimed(folder, "control");
        worker.read();

        assertThat(worker.id()).hasValue(id);
        assertThat(claimed(folder, "control")).isEqualTo(id);
    }

    @Test
    void aCopyIsAnotherInstallationEvenBeforeItsConfigServiceStarts(@TempDir Path copy) throws Exception {
        String original = claimed(folder, "control");
        // The file system's clock is coarse.
        Thread.sleep(50);
        Files.copy(folder.resolve("installation"), copy.resolve("installation"), StandardCopyOption.COPY_ATTRIBUTES);

        Installation worker = over(copy);

        assertThat(worker.owns(original)).isFalse();
        assertThat(worker.owns(claimed(copy, "control"))).isTrue();
    }

    @Test
    void aMarkThatIsTouchedCostsNoMessage() throws Exception {
        String before = claimed(folder, "control");
        Installation worker = over(folder);
        Thread.sleep(50);
        Files.setLastModifiedTime(folder.resolve("installation"), FileTime.from(Instant.now()));
        String after = claimed(folder, "control");

        assertThat(after).isNotEqualTo(before);
        assertThat(worker.owns(after)).isTrue();
        assertThat(worker.owns(before)).isTrue();
    }

    @Test
    void aSecondControlDatabaseIsRefusedTheStore() throws IOException {
        claimed(folder, "first");

        assertThatThrownBy(() -> claimed(folder, "second"))
                .hasMessageContainingAll("another control database", "delete the file 'installation'");
        Files.delete(folder.resolve("installation"));
        assertThat(claimed(folder, "second")).isEqualTo(over(folder).id().orElseThrow());
    }

    @ParameterizedTest
    @ValueSource(strings = {"my team", "_hidden", "a:b", "é"})
    void aNameThatNoTopicCanHaveIsRefused(String name) {
        assertThatThrownBy(() -> new Installation(name, new FolderStore(folder), Optional.empty()))
                .hasMessageContainingAll("MILLRACE_INSTALLATION", name);
    }

    private static String claimed(Path store, String controlDatabase) {
        Installation config = over(store);
        config.claim(controlDatabase);
        return config.id().orElseThrow();
    }

    private static Installation over(Path store) {
        Installation installation = new Installation("millrace", new FolderStore(store), Optional.empty());
        installation.read();
        return installation;
    }
}
