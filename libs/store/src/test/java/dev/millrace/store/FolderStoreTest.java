package dev.millrace.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FolderStoreTest extends ObjectStoreContract {
    @TempDir
    Path folder;

    @Override
    ObjectStore store() {
        return new FolderStore(folder.resolve("store"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"../outside", "link/outside", "dangling"})
    void noKeyLeadsOutside(String key) throws IOException {
        put("inside", "");
        Files.createSymbolicLink(folder.resolve("store/link"), folder);
        Files.createSymbolicLink(folder.resolve("store/dangling"), folder.resolve("outside"));
        assertThatThrownBy(() -> store().write(key, out -> out.write(1))).hasMessageContaining("leads outside");
        assertThat(folder.resolve("outside")).doesNotExist();
    }
}
