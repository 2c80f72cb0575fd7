package dev.millrace.publish.deliver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Execution;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.Prefixes;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;

/**
 * Names staged files, and removes those that earlier attempts left. They may lie in a folder that no later job visits or
 * may list, so each attempt first notes its paths in the platform's store.
 */
final class Leftovers {
    private final TargetFolder folder;
    private final TargetStore store;
    private final ObjectStore platform;
    private final Execution execution;

    /** Staged names start with a mark of the subscription, which runs one job at a time, and then one of the attempt. */
    private final String subscriptionMark;

    private final String attemptMark;
    private final String stem;
    private final String notes;

    Leftovers(Consignment consignment, TargetStore store, ObjectStore platform, Execution execution) {
        this.store = store;
        this.platform = platform;
        this.execution = execution;
        folder = new TargetFolder(consignment);
        String subscription = consignment.request().plan().subscription().name();
        subscriptionMark = ".millrace-" + mark(subscription) + "-";
        attemptMark = subscriptionMark + mark(consignment.request().executionId()) + "-";
        stem = attemptMark + consignment.index();
        notes = "staged/%s/%s/".formatted(subscription, consignment.target().connection());
    }

    String subscriptionMark() {
        return subscriptionMark;
    }

    /** Gives the paths for so many files. One with an encrypted parameter is not noted. */
    List<String> reserve(int files) {
        List<String> paths = IntStream.range(0, files)
                .mapToObj(number -> folder.pathOf(stem + "-" + number + ".part"))
                .toList();
        if (!folder.isSecret()) {
            platform.write(notes + stem, out -> IOUtils.writeLines(paths, "\n", out, UTF_8));
        }
        return paths;
    }

    /** None of the reserved paths is in use any more. A note that stays does no harm, so this never fails a delivery. */
    void release() {
        try {
            platform.delete(notes + stem);
        } catch (Failure e) {
            execution.log(e.getMessage());
        }
    }

    /** @param marked the names in the folder that have the subscription's mark */
    void removeEarlier(ObjectStore files, Set<String> marked) {
        for (String name : marked) {
            execution.checkActive();
            if (!name.startsWith(attemptMark) && store.attempt(() -> files.delete(folder.pathOf(name)))) {
                execution.log("Removed %s, which an earlier attempt left".formatted(folder.locationOf(name)));
            }
        }
        for (String note : platform.names(notes, Prefixes.ANY)) {
            if (!note.startsWith(attemptMark)) {
                removeNoted(files, notes + note);
            }
        }
    }

    /** Trouble with an old folder must not hold up this delivery. The note then stays for the next. */
    private void removeNoted(ObjectStore files, String note) {
        try {
            for (String path : pathsIn(note)) {
                execution.checkActive();
                store.attempt(() -> files.discard(path));
            }
            platform.delete(note);
        } catch (Failure e) {
            execution.checkActive();
            execution.log("What an earlier attempt staged may still be there: " + e.getMessage());
        }
    }

    /** Only whole lines count, since a worker may have died while writing.  */
    private List<String> pathsIn(String note) {
        try (InputStream in = platform.read(note)) {
            String text = IOUtils.toString(in, UTF_8);
            return text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
        } catch (IOException e) {
            throw Failure.of(e);
        } catch (Failure e) {
            if (e.code() != CommonError.NOT_FOUND) {
                throw e;
            }
            // Another destination of the same connection has dealt with it.
            return List.of();
        }
    }

    private static String mark(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().substring(0, 8);
    }
}
