package dev.millrace.extract.file;

import static java.util.stream.Collectors.toSet;

import dev.millrace.connectors.FolderConnection;
import dev.millrace.connectors.S3Connection;
import dev.millrace.connectors.http.Pause;
import dev.millrace.extract.file.format.FileError;
import dev.millrace.model.connection.Connection;
import dev.millrace.model.connection.StoreConnection;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.stage.Execution;
import dev.millrace.store.ObjectStore.Entry;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Keeps a job from reading a file that is still being written, which can look whole. Only its size and time tell, so a
 * file must have rested before it is read, and be the same afterwards.
 */
final class Settling {
    private static final Duration REST = Duration.ofSeconds(5);
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /** A server's clock may be wrong, and an FTP listing may give local time. */
    private static final Duration REMOTE_CLOCK_ERROR = Duration.ofDays(1);

    private final Supplier<List<Entry>> listing;
    private final UnaryOperator<String> shown;
    private final Execution execution;
    private final Timing timing;

    /** @param clockError how much older than it is a file may look */
    record Timing(Duration rest, Duration patience, Duration clockError) {
        static final Timing NONE = new Timing(Duration.ZERO, Duration.ZERO, Duration.ZERO);

        /** S3 and the file area show a file only once it is whole. */
        static Timing of(Connection connection) {
            if (connection instanceof S3Connection || connection instanceof StoreConnection) {
                return NONE;
            }
            return new Timing(
                    REST, PATIENCE, connection instanceof FolderConnection ? Duration.ZERO : REMOTE_CLOCK_ERROR);
        }
    }

    /** @param picked those of the matches that are to be read */
    record Choice(List<Entry> matches, List<Entry> picked) {}

    Settling(Supplier<List<Entry>> listing, UnaryOperator<String> shown, Timing timing, Execution execution) {
        this.listing = listing;
        this.shown = shown;
        this.timing = timing;
        this.execution = execution;
    }

    /** Waits until the files that {@code pick} chooses have rested. */
    Choice await(UnaryOperator<List<Entry>> pick) {
        Instant deadline = Instant.now().plus(timing.patience());
        List<Entry> matches = listing.get();
        while (true) {
            List<Entry> picked = pick.apply(matches);
            Duration wait = restLeft(picked);
            if (wait.isZero()) {
                return new Choice(matches, picked);
            }
            execution.progress("Waiting to see that the files are no longer being written");
            Pause.take(wait, execution);
            List<Entry> now = listing.get();
            Optional<String> changed = firstChanged(picked, now);
            if (changed.isEmpty()) {
                return new Choice(matches, picked);
            }
            if (Instant.now().isAfter(deadline)) {
                throw new Failure(
                        FileError.STILL_WRITTEN,
                        "%s is still being written after %s s; retry when it is whole, or have its sender write under another name and then rename it"
                                .formatted(changed.get(), timing.patience().toSeconds()));
            }
            matches = withoutNewcomers(matches, now);
        }
    }

    /** A change also explains a failure, such as half a row. It counts as an outage, so that the stage is tried again. */
    <T> T read(List<Entry> picked, Supplier<T> reading) {
        T rows;
        try {
            rows = reading.get();
        } catch (Failure e) {
            if (e.code().fault() == Fault.USER) {
                requireUnchanged(picked);
            }
            throw e;
        }
        requireUnchanged(picked);
        return rows;
    }

    private void requireUnchanged(List<Entry> picked) {
        if (!timing.equals(Timing.NONE)) {
            execution.checkActive();
            firstChanged(picked, listing.get()).ifPresent(name -> {
                throw new Failure(
                        CommonError.UNAVAILABLE,
                        name + " changed while it was read; retry when its sender has finished");
            });
        }
    }

    private Duration restLeft(List<Entry> files) {
        Instant rested = Instant.now().minus(timing.clockError()).minus(timing.rest());
        Duration longest = files.stream()
                .map(file -> Duration.between(rested, file.modified()))
                .reduce(Duration.ZERO, BinaryOperator.maxBy(Comparator.naturalOrder()));
        return Collections.min(List.of(longest, timing.rest()));
    }

    private Optional<String> firstChanged(List<Entry> before, List<Entry> now) {
        Set<Entry> unchanged = new HashSet<>(now);
        return before.stream()
                .filter(file -> !unchanged.contains(file))
                .findFirst()
                .map(Entry::key)
                .map(shown);
    }

    /** A busy folder always has some file arriving. But if a name has gone, a new one may be that file. */
    private static List<Entry> withoutNewcomers(List<Entry> before, List<Entry> now) {
        Set<String> paths = before.stream().map(Entry::key).collect(toSet());
        List<Entry> same =
                now.stream().filter(file -> paths.contains(file.key())).toList();
        return same.size() == before.size() ? same : now;
    }
}
