package dev.millrace.model.connection;

import org.jspecify.annotations.Nullable;

/** A part of Millrace's own object store: the file area, or the body of an upload. */
public record StoreConnection(String name, String prefix) implements Connection, FileConnection {
    public static final StoreConnection FILES = new StoreConnection("files", "files/");

    @Override
    public @Nullable String title() {
        return null;
    }

    @Override
    public String description() {
        return "The file area behind /files";
    }

    @Override
    public String address() {
        return prefix;
    }
}
