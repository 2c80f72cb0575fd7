package dev.millrace.model.connection;

import static dev.millrace.model.json.Fields.mapOf;
import static dev.millrace.model.json.Fields.required;

import dev.millrace.model.json.Fields;
import dev.millrace.model.secret.Secret;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A base URL. The values of {@code headers} are secrets; one that is saved as null keeps its stored value. */
public record HttpConnection(
        String name, @Nullable String title, @Nullable String description, String url, Map<String, Secret> headers)
        implements Connection {
    public HttpConnection {
        Fields.definitionName(name);
        required(url, "url");
        headers = mapOf(headers);
    }

    @Override
    public String address() {
        return url;
    }
}
