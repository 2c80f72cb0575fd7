package dev.millrace.connectors;

import dev.millrace.connectors.http.HttpEndpoint;
import dev.millrace.connectors.remote.HostKeyMismatch;
import dev.millrace.connectors.remote.RemoteStore;
import dev.millrace.model.connection.Connection;
import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.connection.HttpConnection;
import dev.millrace.model.connection.StoreConnection;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Inspection;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.Prefixes;
import dev.millrace.store.StoreError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Opens and tests the connections that hold files. */
public final class Connectors {
    private static final int MOST_COUNTED = 1000;

    private final ObjectStore platformStore;

    public Connectors(ObjectStore platformStore) {
        this.platformStore = platformStore;
    }

    /** No path given to the result leads outside the connection. The caller closes it. */
    public ObjectStore open(FileConnection connection) {
        if (connection instanceof StoreConnection area) {
            return ConfinedStore.borrowing(platformStore, area.prefix());
        }
        return ConfinedStore.owning(((Connector) connection).open());
    }

    /** Reaches a file or HTTP connection with its credentials, and changes nothing there. */
    public Inspection test(Connection connection) {
        try {
            String found = connection instanceof HttpConnection http
                    ? new HttpEndpoint(http).probe()
                    : probe((FileConnection) connection);
            return new Inspection(
                    true, found, connection instanceof SftpConnection sftp ? sftp.hostKey() : null, List.of());
        } catch (HostKeyMismatch e) {
            return new Inspection(false, e.getMessage(), e.offered(), List.of());
        } catch (Failure e) {
            return new Inspection(false, e.getMessage(), null, List.of());
        }
    }

    private String probe(FileConnection connection) {
        if (connection instanceof FolderConnection folder && !Files.isDirectory(Path.of(folder.path()))) {
            throw new Failure(
                    CommonError.NOT_FOUND,
                    "The worker sees no folder %s; create or mount it there".formatted(folder.path()));
        }
        try (ObjectStore files =
                connection instanceof StoreConnection ? open(connection) : ((Connector) connection).open()) {
            int count = files.names("", Prefixes.ANY, MOST_COUNTED + 1).size();
            if (count == 0 && files instanceof RemoteStore server) {
                server.requireRoot();
            }
            return "Connected; files in the top folder: " + (count > MOST_COUNTED ? "over " + MOST_COUNTED : count);
        } catch (Failure e) {
            if (!StoreError.isMissingRight(e)) {
                throw e;
            }
            return "Connected, but the top folder may not be listed. If this is a drop box, publish with 'direct: true'. "
                    + e.getMessage();
        }
    }
}
