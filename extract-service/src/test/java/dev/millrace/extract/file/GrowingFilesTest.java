package dev.millrace.extract.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.millrace.connectors.FolderConnection;
import dev.millrace.extract.file.format.FileError;
import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.connection.StoreConnection;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Extraction;
import dev.millrace.store.ObjectStore;
import dev.millrace.testing.TestFtp;
import dev.millrace.testing.TestSftp;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file that is still being written is not read in part. */
class GrowingFilesTest extends FileTest {
    private static final Settling.Timing BRIEF =
            new Settling.Timing(Duration.ofMillis(20), Duration.ofMillis(100), Duration.ofDays(1));

    @ParameterizedTest
    @ValueSource(strings = {"folder", "sftp", "ftp"})
    void aJobWaitsForTheRest(String type) throws Exception {
        Path served = folder.resolve("served");
        try (TestSftp sftp = new TestSftp(served, false);
                TestFtp ftp = new TestFtp(served, TestFtp.Tls.NONE)) {
            FileConnection far =
                    switch (type) {
                        case "sftp" -> sftp.connection("far");
                        case "ftp" -> ftp.connection("far");
                        default -> new FolderConnection("far", null, null, served.toString());
                    };
            Path file = Files.writeString(served.resolve("a.csv"), "id,amount\n1,10");
            CompletableFuture<Extraction> job =
                    CompletableFuture.supplyAsync(() -> run(job("connection: far, file: a.csv", far)));

            await().during(Duration.ofSeconds(2)).until(() -> !job.isDone());
            Files.writeString(file, "07\n2,5\n", StandardOpenOption.APPEND);

            assertThat(csv(job.get())).isEqualTo("id,amount\n1,1007\n2,5\n");
        }
    }

    @Test
    void aFileThatNeverRestsFailsTheJob() {
        AtomicLong bytes = new AtomicLong();
        Settling settling = settling(() -> List.of(young("log.csv", bytes.incrementAndGet())));

        assertThatThrownBy(() -> settling.await(files -> files))
                .hasFieldOrPropertyWithValue("code", FileError.STILL_WRITTEN)
                .hasMessageContaining("log.csv");
    }

    @Test
    void filesThatKeepArrivingHoldUpNoEarlierOne() {
        AtomicLong looks = new AtomicLong();
        Settling settling = settling(() -> {
            long look = looks.incrementAndGet();
            return LongStream.rangeClosed(1, look)
                    .mapToObj(file -> young(file + ".csv", file == look ? 1 : 2))
                    .toList();
        });

        assertThat(settling.await(files -> files).picked()).containsExactly(young("1.csv", 2));
    }

    @Test
    void aChangeDuringTheReadIsAnOutageEvenIfItLooksLikeABadRow() {
        Settling settling = settling(() -> List.of(young("a.csv", 2)));
        List<Supplier<String>> readings = List.of(() -> "rows", () -> {
            throw new Failure(FileError.RAGGED_ROW, "half a row");
        });

        assertThat(readings)
                .allSatisfy(reading -> assertThatThrownBy(() -> settling.read(List.of(young("a.csv", 1)), reading))
                        .hasFieldOrPropertyWithValue("code", CommonError.UNAVAILABLE));
    }

    @Test
    void theFileAreaIsListedOnce() {
        AtomicLong looks = new AtomicLong();
        Settling settling = new Settling(
                () -> List.of(young("a.csv", looks.incrementAndGet())),
                path -> path,
                Settling.Timing.of(StoreConnection.FILES),
                execution);

        settling.read(settling.await(files -> files).picked(), () -> "rows");

        assertThat(looks).hasValue(1);
    }

    private Settling settling(Supplier<List<ObjectStore.Entry>> listing) {
        return new Settling(listing, path -> path, BRIEF, execution);
    }

    private static ObjectStore.Entry young(String path, long bytes) {
        return new ObjectStore.Entry(path, bytes, Instant.parse("2999-01-01T00:00:00Z"));
    }
}
