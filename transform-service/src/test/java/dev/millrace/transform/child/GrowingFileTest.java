package dev.millrace.transform.child;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.failure.Failure;
import dev.millrace.transform.TransformError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GrowingFileTest {
    private final CompletableFuture<Long> writing = new CompletableFuture<>();

    @TempDir
    Path folder;

    @Test
    void itEndsOnlyOnceTheWritingHas() throws IOException {
        Path file = Files.writeString(folder.resolve("rows"), "a");
        try (InputStream in = new GrowingFile(file, writing)) {
            assertThat(in.read()).isEqualTo('a');
            CompletableFuture<byte[]> rest = CompletableFuture.supplyAsync(() -> Uncheck.get(in::readAllBytes));
            assertThat(rest).failsWithin(Duration.ofMillis(50));

            Files.writeString(file, "bc", StandardOpenOption.APPEND);
            writing.complete(1L);

            assertThat(rest).succeedsWithin(Duration.ofSeconds(30)).isEqualTo(new byte[] {'b', 'c'});
        }
    }

    @Test
    void halfAFileIsNotTakenForTheWhole() throws IOException {
        Failure failure = new Failure(TransformError.QUERY_FAILED, "Division by zero");
        try (InputStream in = new GrowingFile(Files.writeString(folder.resolve("rows"), "a"), writing)) {
            assertThat(in.read()).isEqualTo('a');
            writing.completeExceptionally(failure);

            assertThatThrownBy(in::read).isSameAs(failure);
        }
    }
}
