package dev.millrace.model.connection;

/** A place that holds files under paths. */
public sealed interface FileConnection extends Connection permits FolderConnection, S3Connection, StoreConnection {}
