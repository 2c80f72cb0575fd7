package dev.millrace.model.publish;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.mapOf;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAlias;
import dev.millrace.model.connection.HttpConnection;
import dev.millrace.model.connection.RelativePath;
import dev.millrace.model.parameter.Placeholders;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One destination. {@code fileName}, {@code manifest}, {@code ifExists} and {@code direct} are for file connections; {@code method},
 * {@code headers} and {@code batchRows} are for HTTP. The path, the file name and the headers' values may hold placeholders.
 */
public record Target(
        String connection,
        @Nullable String path,
        @Nullable String fileName,
        @Nullable Boolean manifest,
        @Nullable IfExists ifExists,
        @Nullable Boolean direct,
        WhenEmpty whenEmpty,
        @Nullable Method method,
        Map<String, String> headers,
        @Nullable Integer batchRows) {
    /** The placeholder for the name of the dataset being delivered. */
    public static final String DATASET = "dataset";

    public static final String MANIFEST = "manifest.json";

    /** What happens if another job's file has the name. By default, changes fail and whole data replaces. */
    public enum IfExists {
        FAIL,
        REPLACE
    }

    /** What becomes of a file with no rows. */
    public enum WhenEmpty {
        PUBLISH,
        SKIP,
        FAIL
    }

    public enum Method {
        @JsonAlias("POST")
        POST,
        @JsonAlias("PUT")
        PUT,
        @JsonAlias("PATCH")
        PATCH
    }

    public Target {
        required(connection, "connection");
        whenEmpty = requireNonNullElse(whenEmpty, WhenEmpty.PUBLISH);
        headers = mapOf(headers);
        headers.forEach((name, value) -> required(value, "headers." + name));
        HttpConnection.checkHeaderNames(headers.keySet());
        if (headers.keySet().stream().anyMatch("Idempotency-Key"::equalsIgnoreCase)) {
            throw invalid(
                    "headers",
                    "INVALID_VALUE",
                    "Millrace gives each request its own Idempotency-Key; remove that header");
        }
        RelativePath.check(fileName, "fileName");
        if (fileName != null && required(fileName, "fileName").contains("/")) {
            throw invalid("fileName", "INVALID_PATH", "'fileName' can't name a folder; put folders in 'path'");
        }
        if (batchRows != null && batchRows < 1) {
            throw invalid(
                    "batchRows", "INVALID_VALUE", "'batchRows' must be at least 1; remove it to send each file whole");
        }
    }

    /** The folder at a file connection. */
    public String pathTemplate() {
        return requireNonNullElse(path, "outbound/{{subscription}}/{{job.id}}");
    }

    public boolean hasManifest() {
        return requireNonNullElse(manifest, true);
    }

    /** Whether files are written under their final names at once. */
    public boolean writesDirectly() {
        return requireNonNullElse(direct, false);
    }

    /** Whether the templates give each job of a subscription other paths. */
    public boolean namesJobsApart() {
        return !Collections.disjoint(
                Placeholders.names(pathTemplate() + "/" + requireNonNullElse(fileName, "")),
                List.of("job.id", "job.time"));
    }
}
