package dev.millrace.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

abstract class ObjectStoreContract {
    abstract ObjectStore store();

    void put(String key, String text) {
        store().replace(key, out -> out.write(text.getBytes(UTF_8)));
    }

    String text(String key) throws IOException {
        try (InputStream in = store().read(key)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    @Test
    void aMoveReplacesItsTarget() throws IOException {
        put("a/old.csv", "old");
        put("b/new + 1.csv", "new");
        store().move("b/new + 1.csv", "a/old.csv");
        assertThat(text("a/old.csv")).isEqualTo("new");
        assertThat(store().stat("b/new + 1.csv")).isEmpty();
    }

    @Test
    void aFailedWriteLeavesTheOldObjectAndNothingElse() throws IOException {
        put("a/file", "old");
        assertThatThrownBy(() -> store().replace("a/file", out -> {
                    out.write(new byte[10_000_000]);
                    throw new Failure(CommonError.STOPPED, "stop");
                }))
                .hasMessage("stop");
        assertThat(text("a/file")).isEqualTo("old");
        assertThat(store().walk("")).hasSize(1);
    }

    @Test
    void foldersAreListedAndDeleted() {
        List.of("a/2 + 50%", "a/.1", "a/b/3", "ab").forEach(key -> put(key, ""));
        assertThat(store().list("a")).extracting(ObjectStore.Entry::key).containsExactly("a/.1", "a/2 + 50%");
        assertThat(store().walk("a")).extracting(ObjectStore.Entry::key).containsExactly("a/.1", "a/2 + 50%", "a/b/3");
        store().deleteFolder("a");
        store().delete("never");
        assertThat(store().walk("")).extracting(ObjectStore.Entry::key).containsExactly("ab");
    }

    @Test
    void aMissingObjectIsNotFound() {
        assertThat(catchThrowableOfType(Failure.class, () -> store().read("none"))
                        .code())
                .isEqualTo(CommonError.NOT_FOUND);
        assertThat(store().list("none")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {8 << 20, 16 << 20, 35_000_000})
    void aLargeObjectComesBackWhole(int bytes) throws IOException {
        byte[] content = new byte[bytes];
        new Random(1).nextBytes(content);
        store().write("large", out -> out.write(content));
        try (InputStream in = store().read("large")) {
            assertThat(Arrays.mismatch(in.readAllBytes(), content)).isEqualTo(-1);
        }
    }

    @Test
    void aWalkGoesOnAfterAnyKey() {
        List<String> keys = List.of("a/b-1", "a/b.csv", "a/b/1", "a/b/c/2", "a/b0", "a/c/3");
        keys.forEach(key -> put(key, ""));
        put("b", "");

        assertThat(store().walk("a", "").map(ObjectStore.Entry::key)).isEqualTo(keys);
        for (int index = 0; index < keys.size(); index++) {
            assertThat(store().walk("a", keys.get(index)).map(ObjectStore.Entry::key))
                    .isEqualTo(keys.subList(index + 1, keys.size()));
        }
        assertThat(store().walk("a", "a/b/").limit(1).map(ObjectStore.Entry::key))
                .containsExactly("a/b/1");
    }

    @Test
    void namesAreFoundByTheirBeginnings() {
        List.of("a/.part-1", "a/.part-2", "a/.other", "a/x + y.csv", "a/xz", "a/z/1", "z")
                .forEach(key -> put(key, ""));

        assertThat(store().names("a", new Prefixes(List.of(".part-", "x + y.csv", "z"))))
                .containsOnly(".part-1", ".part-2", "x + y.csv");
        assertThat(store().names("a", Prefixes.ANY, 2)).hasSize(2);
        assertThat(store().names("none", Prefixes.ANY)).isEmpty();
        assertThat(store().names("a", new Prefixes(List.of()))).isEmpty();
    }
}
