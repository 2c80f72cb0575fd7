package dev.millrace.model.publish;

import static dev.millrace.model.json.Fields.required;

import org.jspecify.annotations.Nullable;

/** One destination. */
public record Target(String connection, @Nullable String path) {
    public Target {
        required(connection, "connection");
    }
}
