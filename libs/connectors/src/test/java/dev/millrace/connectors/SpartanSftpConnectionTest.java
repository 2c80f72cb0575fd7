package dev.millrace.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.failure.CommonError;
import dev.millrace.testing.TestSftp;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A server with no posix-rename, which refuses stat and setstat. */
class SpartanSftpConnectionTest extends FileConnectionContract {
    @AutoClose
    TestSftp server;

    @Override
    FileConnection emptyConnection() throws IOException {
        server = new TestSftp(temporary.resolve("served"), true);
        return server.connection("partner");
    }

    @Test
    void movingAFileThatIsGoneLeavesTheTarget() throws IOException {
        save("kept.csv", "kept");

        assertThat(codeOf(() -> files.move("gone.csv", "kept.csv"))).isEqualTo(CommonError.NOT_FOUND);
        assertThat(contentOf("kept.csv")).isEqualTo("kept");
    }
}
