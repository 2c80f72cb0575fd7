package dev.millrace.model.extract;

import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

public record FileExtract(String file, String connection, String as, Boolean enabled) implements Extract {
    public FileExtract {
        required(file, "file");
        connection = requireNonNullElse(connection, "files");
        required(as, "as");
        enabled = requireNonNullElse(enabled, true);
    }
}
