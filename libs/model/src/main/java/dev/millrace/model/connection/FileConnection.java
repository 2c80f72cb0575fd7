package dev.millrace.model.connection;

/** A place that holds files under paths. But for {@link StoreConnection}, the records are in libs/connectors. */
public non-sealed interface FileConnection extends Connection {}
