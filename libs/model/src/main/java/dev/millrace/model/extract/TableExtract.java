package dev.millrace.model.extract;

import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

public record TableExtract(String table, String connection, String as, Boolean enabled) implements Extract {
    public TableExtract {
        required(table, "table");
        required(connection, "connection");
        as = requireNonNullElse(as, table.substring(table.lastIndexOf('.') + 1));
        enabled = requireNonNullElse(enabled, true);
    }
}
