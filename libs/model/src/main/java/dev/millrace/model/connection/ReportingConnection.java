package dev.millrace.model.connection;

import org.jspecify.annotations.Nullable;

/** Millrace's own reporting database. */
public record ReportingConnection(String name) implements Connection {
    public static final String NAME = "reporting";

    @Override
    public @Nullable String title() {
        return null;
    }

    @Override
    public String description() {
        return "The reporting database";
    }

    @Override
    public String address() {
        return name;
    }
}
