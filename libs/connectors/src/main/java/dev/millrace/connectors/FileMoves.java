package dev.millrace.connectors;

import dev.millrace.model.connection.Connection;
import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.FileMove;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.store.ObjectStore;
import java.util.Optional;

/** Puts away the source files that a job has read. It can be repeated, and it never replaces a file. */
public final class FileMoves {
    private FileMoves() {}

    public static void apply(Connectors connectors, StageRequest request, Execution execution) {
        for (Extraction extraction : request.results().extracts()) {
            if (!extraction.moves().isEmpty()) {
                Connection source =
                        request.plan().connection(extraction.moves().get(0).connection());
                try (ObjectStore files = connectors.open((FileConnection) source)) {
                    execution.commit();
                    extraction
                            .moves()
                            .forEach(move -> apply(move, files, request.job().id(), execution));
                }
            }
        }
    }

    private static void apply(FileMove move, ObjectStore files, String jobId, Execution execution) {
        execution.checkActive();
        Optional<ObjectStore.Entry> now = files.stat(move.from());
        if (now.isEmpty()) {
            return;
        }
        if (now.get().bytes() != move.bytes() || !now.get().modified().equals(move.modified())) {
            execution.log("%s has changed since it was read, so it stays for the next job".formatted(move.from()));
            return;
        }
        String target = files.stat(move.to())
                .map(taken -> new StringBuilder(move.to())
                        .insert(move.to().lastIndexOf('/') + 1, jobId + "-")
                        .toString())
                .orElse(move.to());
        files.move(move.from(), target);
        execution.log("Moved %s to %s".formatted(move.from(), target));
    }
}
