package dev.millrace.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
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

    @Test
    void aRefusedReplacementNamesTheCallersFileAndLeavesNothing() {
        put("taken/inside", "");

        assertThatThrownBy(() -> store().replace("taken", out -> out.write(1)))
                .hasMessageContaining("'taken': a file and a folder");
        assertThatThrownBy(() -> store().replace("é".repeat(128), out -> out.write(1)))
                .isInstanceOfSatisfying(Failure.class, e -> assertThat(e.code()).isEqualTo(CommonError.INVALID_PATH))
                .hasMessageContaining("over 255 bytes");
        assertThat(store().walk("")).extracting(ObjectStore.Entry::key).containsExactly("taken/inside");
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
