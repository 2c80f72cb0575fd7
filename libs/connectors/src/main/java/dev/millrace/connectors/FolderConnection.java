package dev.millrace.connectors;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.required;

import dev.millrace.model.json.Fields;
import dev.millrace.store.FolderStore;
import dev.millrace.store.ObjectStore;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A folder that the workers can reach. */
public record FolderConnection(
        String name, @Nullable String title, @Nullable String description, String path) implements Connector {
    public FolderConnection {
        Fields.definitionName(name);
        if (!Path.of(required(path, "path")).isAbsolute()) {
            throw invalid("path", "INVALID_VALUE", "'path' must be absolute, as in /srv/exports");
        }
    }

    @Override
    public String address() {
        return path;
    }

    @Override
    public ObjectStore open() {
        return new FolderStore(Path.of(path));
    }
}
