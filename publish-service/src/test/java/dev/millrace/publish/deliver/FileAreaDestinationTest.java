package dev.millrace.publish.deliver;

import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.connection.StoreConnection;

class FileAreaDestinationTest extends FileDestinationContract {
    @Override
    FileConnection emptyConnection() {
        return new StoreConnection("partner", StoreConnection.FILES.prefix());
    }
}
