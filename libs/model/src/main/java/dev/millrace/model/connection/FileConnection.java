package dev.millrace.model.connection;

/** A place that holds files under paths. */
public sealed interface FileConnection extends Connection
        permits FolderConnection, FtpConnection, S3Connection, SftpConnection, StoreConnection {}
