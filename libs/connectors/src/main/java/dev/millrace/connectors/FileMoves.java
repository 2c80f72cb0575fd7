package dev.millrace.connectors;

import static java.util.Objects.requireNonNull;

import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.extract.Extract;
import dev.millrace.model.extract.FileExtract;
import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.FileMove;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.ObjectStore.Entry;
import dev.millrace.store.Prefixes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Puts away the source files that a job has read. It can be repeated, and it never replaces a file. Their rows have been
 * delivered, so a refusal does not fail the job: the cursor remembers the file, and a later job moves it unread.
 */
public final class FileMoves {
    private final FilePattern pattern;
    private final String jobId;
    private final Execution execution;

    /** By the digest of their paths. */
    private final Map<String, FileMove> left = new LinkedHashMap<>();

    /** By folder. Some connectors can describe a file only by listing its folder, so each is listed once. */
    private final Map<String, Set<String>> taken = new HashMap<>();

    private @Nullable ErrorCode refusal;

    private FileMoves(FilePattern pattern, String jobId, Execution execution) {
        this.pattern = pattern;
        this.jobId = jobId;
        this.execution = execution;
    }

    /** Gives the request's results, in which each extract knows the files that stayed. */
    public static Results apply(Connectors connectors, StageRequest request, Execution execution) {
        List<Extraction> extracts = new ArrayList<>(request.results().extracts());
        for (Extract extract : request.plan().subscription().enabledExtracts()) {
            if (extract instanceof FileExtract files && files.moveTo() != null) {
                FileConnection source = (FileConnection) request.plan().connection(files.connection());
                extracts.replaceAll(
                        each -> each.name().equals(files.as()) && !each.moves().isEmpty()
                                ? new FileMoves(
                                                new FilePattern(files, request),
                                                request.job().id(),
                                                execution)
                                        .apply(each, () -> connectors.open(source))
                                : each);
            }
        }
        return request.results().withExtracts(extracts);
    }

    private Extraction apply(Extraction extraction, Supplier<ObjectStore> source) {
        extraction.moves().forEach(move -> left.put(FilePattern.digest(move.from()), move));
        execution.commit();
        try (ObjectStore files = source.get()) {
            Map<String, Entry> present = pattern.candidates(files).stream()
                    .collect(Collectors.toMap(file -> FilePattern.digest(file.key()), file -> file));
            left.keySet().retainAll(present.keySet());
            Prefixes names = new Prefixes(left.keySet().stream()
                    .map(digest -> requireNonNull(present.get(digest)).name())
                    .toList());
            for (Map.Entry<String, FileMove> move : List.copyOf(left.entrySet())) {
                if (tryToMove(files, requireNonNull(present.get(move.getKey())), move.getValue(), names)) {
                    left.remove(move.getKey());
                }
            }
        } catch (Failure e) {
            note(e);
        }
        List<FileMove> unmoved = List.copyOf(left.values());
        return unmoved.isEmpty()
                ? extraction
                : extraction.leaving(
                        unmoved,
                        "Files that could not be moved: %s, such as to %s (%s; the log says why). The next job does not read them, and tries again"
                                .formatted(unmoved.size(), unmoved.get(0).to(), refusal));
    }

    /** An outage ends all tries, since each might wait for minutes. */
    private boolean tryToMove(ObjectStore files, Entry file, FileMove move, Prefixes names) {
        execution.checkActive();
        if (!FilePattern.isAsRead(file, move)) {
            execution.log("%s has changed since it was read, so it stays for the next job".formatted(file.key()));
            return true;
        }
        try {
            String target = freePath(files, pattern.targetOf(file), names);
            files.move(file.key(), target);
            execution.log("Moved %s to %s".formatted(file.key(), target));
            return true;
        } catch (Failure e) {
            if (e.code().fault() != Fault.USER) {
                throw e;
            }
            note(e);
            return false;
        }
    }

    private String freePath(ObjectStore files, String path, Prefixes names) {
        String name = path.substring(path.lastIndexOf('/') + 1);
        String folder = path.substring(0, path.length() - name.length());
        return taken.computeIfAbsent(folder, key -> files.names(key, names)).contains(name)
                ? folder + jobId + "-" + name
                : path;
    }

    private void note(Failure failure) {
        execution.checkActive();
        execution.log(failure.getMessage());
        refusal = failure.code();
    }
}
