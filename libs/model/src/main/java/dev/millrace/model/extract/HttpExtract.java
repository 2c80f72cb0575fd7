package dev.millrace.model.extract;

import static dev.millrace.model.json.Fields.mapOf;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.millrace.model.connection.HttpConnection;
import dev.millrace.model.connection.HttpPath;
import dev.millrace.model.query.SqlNames;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file that an HTTP connection serves.
 *
 * @param headers sent beside the connection's own; their values may hold placeholders
 * @param onePage whether the first answer is all that is wanted, even if it says that there is more
 */
public record HttpExtract(
        String http,
        String connection,
        String as,
        Boolean enabled,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> headers,
        @Nullable SourceFormat format,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, TargetType> types,
        @Nullable Boolean onePage,
        IfMissing ifMissing,
        Boolean keep)
        implements Extract {
    public HttpExtract {
        HttpPath.check(required(http, "http"), "http");
        required(connection, "connection");
        SqlNames.checkDataset(required(as, "as"), "as");
        enabled = requireNonNullElse(enabled, true);
        headers = mapOf(headers);
        headers.forEach((name, value) -> required(value, "headers." + name));
        HttpConnection.checkHeaderNames(headers.keySet());
        types = TargetType.byColumn(types);
        ifMissing = requireNonNullElse(ifMissing, IfMissing.FAIL);
        keep = requireNonNullElse(keep, false);
    }
}
