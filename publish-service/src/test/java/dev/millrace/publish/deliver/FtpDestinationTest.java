package dev.millrace.publish.deliver;

import dev.millrace.model.connection.FileConnection;
import dev.millrace.testing.TestFtp;
import org.junit.jupiter.api.AutoClose;

class FtpDestinationTest extends FileDestinationContract {
    @AutoClose
    TestFtp server;

    @Override
    FileConnection emptyConnection() throws Exception {
        server = new TestFtp(temporary.resolve("served"), TestFtp.Tls.EXPLICIT);
        return server.connection("partner");
    }
}
