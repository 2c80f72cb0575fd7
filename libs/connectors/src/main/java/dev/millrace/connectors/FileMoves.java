package dev.millrace.connectors;

import dev.millrace.model.connection.Connection;
import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.FileMove;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.ObjectStore.Entry;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts away the source files that a job has read. It can be repeated, and it never replaces a file. */
public final class FileMoves {
    private final ObjectStore files;
    private final String jobId;
    private final Execution execution;

    /** By folder and path. Some connectors can describe a file only by listing its folder, so each is listed once. */
    private final Map<String, Map<String, Entry>> listings = new HashMap<>();

    private FileMoves(ObjectStore files, String jobId, Execution execution) {
        this.files = files;
        this.jobId = jobId;
        this.execution = execution;
    }

    public static void apply(Connectors connectors, StageRequest request, Execution execution) {
        for (Extraction extraction : request.results().extracts()) {
            if (!extraction.moves().isEmpty()) {
                Connection source =
                        request.plan().connection(extraction.moves().get(0).connection());
                try (ObjectStore files = connectors.open((FileConnection) source)) {
                    execution.commit();
                    extraction
                            .moves()
                            .forEach(new FileMoves(files, request.job().id(), execution)::apply);
                }
            }
        }
    }

    private void apply(FileMove move) {
        execution.checkActive();
        Entry now = find(move.from());
        if (now == null) {
            return;
        }
        if (now.bytes() != move.bytes() || !now.modified().equals(move.modified())) {
            execution.log("%s has changed since it was read, so it stays for the next job".formatted(move.from()));
            return;
        }
        String target = find(move.to()) == null
                ? move.to()
                : new StringBuilder(move.to())
                        .insert(folderOf(move.to()).length(), jobId + "-")
                        .toString();
        files.move(move.from(), target);
        execution.log("Moved %s to %s".formatted(move.from(), target));
    }

    private @Nullable Entry find(String path) {
        return listings.computeIfAbsent(
                        folderOf(path),
                        folder -> files.list(folder).stream().collect(Collectors.toMap(Entry::key, entry -> entry)))
                .get(path);
    }

    private static String folderOf(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }
}
