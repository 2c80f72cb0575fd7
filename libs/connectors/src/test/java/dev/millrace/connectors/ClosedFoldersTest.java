package dev.millrace.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.store.ObjectStore;
import dev.millrace.store.StoreError;
import dev.millrace.testing.TestFtp;
import dev.millrace.testing.TestSftp;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Folders that the server's own process may not read. */
class ClosedFoldersTest {
    @ParameterizedTest
    @CsvSource({"sftp, ---------", "sftp, --x------", "ftp, ---------", "ftp, --x------"})
    void aClosedFolderIsNotEmpty(String type, String rights, @TempDir Path served) throws Exception {
        Path closed = Files.createDirectories(served.resolve("in/closed"));
        Files.writeString(closed.resolve("a.csv"), "x");
        Files.createDirectory(served.resolve("in/empty"));
        Files.setPosixFilePermissions(closed, PosixFilePermissions.fromString(rights));
        assumeTrue(closed.toFile().list() == null, "This user may read anything");

        try (TestSftp sftp = new TestSftp(served, false);
                TestFtp ftp = new TestFtp(served, TestFtp.Tls.NONE);
                ObjectStore files =
                        ((Connector) (type.equals("ftp") ? ftp.connection("far") : sftp.connection("far"))).open()) {
            assertThatThrownBy(() -> files.list("in/closed"))
                    .hasFieldOrPropertyWithValue("code", StoreError.ACCESS_DENIED);
            assertThatThrownBy(() -> files.walk("in")).hasFieldOrPropertyWithValue("code", StoreError.ACCESS_DENIED);
            assertThat(files.list("in/empty")).isEmpty();
        }
    }
}
