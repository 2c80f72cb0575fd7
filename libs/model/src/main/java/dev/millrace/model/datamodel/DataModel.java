package dev.millrace.model.datamodel;

import static dev.millrace.model.json.Fields.required;

import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.json.Fields;
import org.jspecify.annotations.Nullable;

/** How the master data behind a connection hangs together. */
public record DataModel(
        String name, @Nullable String title, @Nullable String description, String connection) implements Definition {
    public DataModel {
        Fields.definitionName(name);
        required(connection, "connection");
    }

    @Override
    public Kind kind() {
        return Kind.DATA_MODEL;
    }
}
