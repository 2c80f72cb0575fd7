package dev.millrace.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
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

    @ParameterizedTest
    @ValueSource(strings = {"---------", "r--------"})
    void aFolderThatMayNotBeReadIsNotEmpty(String rights) throws IOException {
        put("in/closed/below/a", "");
        Path closed = Files.setPosixFilePermissions(
                folder.resolve("store/in/closed"), PosixFilePermissions.fromString(rights));
        assumeTrue(!Files.exists(closed.resolve("below")), "This user may read anything");

        List<Runnable> looks = List.of(
                () -> store().walk("in"),
                () -> store().list("in/closed"),
                () -> store().list("in/closed/below"),
                () -> store().stat("in/closed/below/a"));

        assertThat(looks)
                .extracting(
                        look -> catchThrowableOfType(Failure.class, look::run).code())
                .containsOnly(StoreError.ACCESS_DENIED);
    }

    @Test
    void nothingLiesBelowAFile() {
        put("file", "");

        assertThat(store().list("file/below")).isEmpty();
        assertThat(store().stat("file/below/a")).isEmpty();
    }
}
