package dev.millrace.publish.deliver;

import static dev.millrace.model.json.Fields.listOf;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.Mode;
import dev.millrace.model.json.Json;
import dev.millrace.model.stage.JobContext;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.store.ObjectStore;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The file that follows a delivery and describes it.
 *
 * @param earlier the files of changes that the manifest before it listed, and that nobody has collected yet
 */
record Manifest(
        String subscription,
        String jobId,
        Instant createdAt,
        Mode mode,
        List<Listed> files,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Listed> earlier) {
    record Listed(String name, long rows, long bytes, String sha256) {}

    static Manifest of(StageRequest request, Map<String, Parcel> byName, List<Listed> earlier) {
        JobContext job = request.job();
        List<Listed> files = new ArrayList<>();
        byName.forEach((name, parcel) -> files.add(new Listed(name, parcel.rows(), parcel.bytes(), parcel.sha256())));
        return new Manifest(
                request.plan().subscription().name(), job.id(), job.createdAt(), job.mode(), files, earlier);
    }

    /** The files that a stored manifest lists, oldest first; none if another program wrote it. */
    static List<Listed> listedIn(ObjectStore files, String path) {
        try (InputStream in = files.read(path)) {
            Manifest stored = Json.PUBLIC.mapper().readValue(in.readAllBytes(), Manifest.class);
            return Stream.concat(listOf(stored.earlier).stream(), listOf(stored.files).stream())
                    .toList();
        } catch (JsonProcessingException foreign) {
            return List.of();
        } catch (IOException e) {
            throw Failure.of(e);
        }
    }

    byte[] bytes() {
        return (Json.PUBLIC.tree(this).toPrettyString() + "\n").getBytes(UTF_8);
    }
}
