package dev.millrace.connectors;

import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.json.Plugins;
import dev.millrace.store.ObjectStore;

/**
 * A type of file connection, as source and destination: a record whose name gives its {@code type}, whose components
 * are its options, and whose constructor checks them. {@link FolderConnection} is a short one to start from.
 */
public sealed interface Connector extends FileConnection
        permits S3Connection, FolderConnection, SftpConnection, FtpConnection {

    /** Only {@link Connectors} calls this. It keeps all paths inside the connection, so the store need not. */
    ObjectStore open();

    final class Provider implements Plugins {
        @Override
        public Class<?> sealedInterface() {
            return Connector.class;
        }
    }
}
