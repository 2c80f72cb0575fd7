package dev.millrace.publish.deliver;

import dev.millrace.model.connection.FileConnection;
import dev.millrace.testing.TestSftp;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;

/** Against a server with no posix-rename, which refuses stat and setstat. */
class SftpDestinationTest extends FileDestinationContract {
    @AutoClose
    TestSftp server;

    @Override
    FileConnection emptyConnection() throws IOException {
        server = new TestSftp(temporary.resolve("served"), true);
        return server.connection("partner");
    }
}
