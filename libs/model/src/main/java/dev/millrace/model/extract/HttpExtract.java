package dev.millrace.model.extract;

import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

public record HttpExtract(String http, String connection, String as, Boolean enabled) implements Extract {
    public HttpExtract {
        required(http, "http");
        required(connection, "connection");
        required(as, "as");
        enabled = requireNonNullElse(enabled, true);
    }
}
