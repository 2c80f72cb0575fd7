package dev.millrace.publish.deliver;

import dev.millrace.model.connection.FileConnection;
import dev.millrace.testing.TestS3;

class S3DestinationTest extends FileDestinationContract {

    @Override
    FileConnection emptyConnection() {
        return TestS3.connection("partner");
    }
}
