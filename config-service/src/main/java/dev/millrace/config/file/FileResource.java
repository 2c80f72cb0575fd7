package dev.millrace.config.file;

import dev.millrace.api.Needs;
import dev.millrace.api.Page;
import dev.millrace.api.Role;
import dev.millrace.connectors.Connectors;
import dev.millrace.model.connection.StoreConnection;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.store.ObjectStore;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.io.IOUtils;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
@Tag(name = "Files")
public class FileResource {
    private static final int BUFFER_BYTES = 128 * 1024;

    private final ObjectStore files;

    public record Listed(String path, long bytes, Instant modifiedAt) {
        static Listed of(ObjectStore.Entry entry) {
            return new Listed(entry.key(), entry.bytes(), entry.modified());
        }
    }

    FileResource(ObjectStore store) {
        files = new Connectors(store).open(StoreConnection.FILES);
    }

    @GET
    @Path("files")
    @Needs(Role.OPERATOR)
    @Operation(summary = "Lists the files of the file area, or those below a folder")
    public Page<Listed> list(
            @RestQuery @DefaultValue("") String folder,
            @RestQuery @DefaultValue("") String after,
            @RestQuery @Nullable Integer limit) {
        return find(folder, path -> true, after, Page.size(limit));
    }

    /** A page of the files whose paths are wanted. Those that are still being written are left out. */
    public Page<Listed> find(String folder, Predicate<String> wanted, String after, int size) {
        List<Listed> found = files.walk(folder, after)
                .filter(entry -> !entry.name().startsWith(".millrace-"))
                .filter(entry -> wanted.test(entry.key()))
                .limit(size + 1L)
                .map(Listed::of)
                .toList();
        return Page.of(found, size, Listed::path);
    }

    @GET
    @Path("files/{path:.+}")
    @Needs(Role.OPERATOR)
    @Operation(summary = "Downloads a file")
    public Response get(String path) {
        ObjectStore.Entry file = existing(path);
        return Downloads.sized(file.name(), file.bytes(), out -> {
            try (InputStream in = files.read(path)) {
                IOUtils.copy(in, out, BUFFER_BYTES);
            }
        });
    }

    @PUT
    @Path("files/{path:.+}")
    @Needs(Role.EDITOR)
    @Operation(summary = "Uploads a file. It appears whole or not at all")
    public Listed put(String path, InputStream body) {
        files.replace(path, out -> IOUtils.copy(body, out, BUFFER_BYTES));
        return Listed.of(existing(path));
    }

    @DELETE
    @Path("files/{path:.+}")
    @Needs(Role.EDITOR)
    @Operation(summary = "Deletes a file")
    public void delete(String path) {
        files.delete(existing(path).key());
    }

    private ObjectStore.Entry existing(String path) {
        return files.stat(path)
                .orElseThrow(() -> new Failure(
                        CommonError.NOT_FOUND,
                        "There is no file '%s'; check the path against the list of files".formatted(path)));
    }
}
