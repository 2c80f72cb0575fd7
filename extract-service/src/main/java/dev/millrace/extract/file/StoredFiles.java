package dev.millrace.extract.file;

import static java.util.stream.Collectors.joining;

import dev.millrace.connectors.FilePattern;
import dev.millrace.connectors.FtpConnection;
import dev.millrace.extract.file.format.FileError;
import dev.millrace.extract.file.format.Formats;
import dev.millrace.extract.file.format.Origin;
import dev.millrace.extract.file.format.Reading;
import dev.millrace.extract.file.format.SourceFile;
import dev.millrace.extract.file.format.TableFolders;
import dev.millrace.model.extract.FileExtract;
import dev.millrace.model.extract.IfMissing;
import dev.millrace.model.extract.Pick;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.Mode;
import dev.millrace.model.stage.Cursor;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.FileMove;
import dev.millrace.model.stage.Purpose;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.ObjectStore.Entry;
import dev.millrace.store.StoreError;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One extract from a file connection: picks the files, reads them, and plans their moves. */
final class StoredFiles {
    private static final int THREADS = 2;
    private static final int FILES_SHOWN = 5;
    private static final int MANY_FILES = 8;
    private static final long SMALL_FILE_BYTES = 1 << 20;

    /** Such files pass through the scratch folder, perhaps unpacked. */
    private static final long MOST_SMALL_BYTES = 256 << 20;

    private final FileExtract extract;
    private final ObjectStore store;
    private final StageRequest request;
    private final Reading reading;
    private final FilePattern pattern;
    private final boolean isRun;
    private final boolean changesOnly;
    private final Cursor last;
    private final ReadFiles known;
    private final Unmoved unmoved;

    StoredFiles(FileExtract extract, ObjectStore store, StageRequest request, Reading reading) {
        this.extract = extract;
        this.store = store;
        this.request = request;
        this.reading = reading;
        pattern = new FilePattern(extract, request);
        isRun = request.plan().purpose() == Purpose.RUN;
        changesOnly = extract.holdsChanges() && request.job().mode() == Mode.DELTA;
        last = request.bindings().cursors().getOrDefault(extract.as(), Cursor.NONE);
        known = new ReadFiles(reading.datasets(), extract.connection(), last);
        unmoved = new Unmoved(extract.connection(), moves() ? last.unmoved() : List.of());
    }

    Extraction read() {
        Settling settling = new Settling(
                this::matches,
                pattern::shown,
                isRun ? Settling.Timing.of(request.plan().connection(extract.connection())) : Settling.Timing.NONE,
                reading.execution());
        Settling.Choice choice = settling.await(this::pick);
        List<Entry> matches = choice.matches();
        List<Entry> picked = choice.picked();
        if (matches.isEmpty()) {
            return extraction(missing(), null, List.of());
        }
        List<FileMove> moves = moves() ? doneWith(choice).map(pattern::moveOf).toList() : List.of();
        Stacked rows = picked.isEmpty()
                ? Stacked.skipped("no file is new")
                : settling.read(
                        picked, () -> areManyAndSmall(picked) ? stackInOnePart(picked) : stack(picked, reading));
        return extraction(rows, cursorAfter(choice), moves);
    }

    private boolean moves() {
        return isRun && extract.moveTo() != null;
    }

    /** The newest file takes the older ones along, or the next job would deliver one of them over it. */
    private Stream<Entry> doneWith(Settling.Choice choice) {
        return extract.pick() == Pick.NEWEST
                ? choice.matches().stream()
                : Stream.concat(
                        choice.picked().stream(), choice.matches().stream().filter(unmoved::contains));
    }

    private List<Entry> matches() {
        List<Entry> candidates = pattern.candidates(store);
        List<Entry> matches =
                candidates.stream().filter(file -> pattern.matches(file.key())).toList();
        TableFolders.refuse(
                Stream.concat(candidates.stream(), deltaLogAbove(matches).stream())
                        .map(Entry::key)
                        .toList(),
                matches.stream().map(Entry::key).toList(),
                Origin.of(pattern.shown()));
        return matches;
    }

    /** A pattern such as {@code sales/region=EU/*.parquet} does not list the log of the table that it reaches into. */
    private List<Entry> deltaLogAbove(List<Entry> matches) {
        if (matches.stream().noneMatch(file -> file.name().matches("part-.*\\.parquet"))) {
            return List.of();
        }
        return listIfAllowed(pattern.folder().replaceFirst("([^/]+=[^/]*/)*$", "") + "_delta_log/")
                .orElse(List.of());
    }

    private List<Entry> pick(List<Entry> matches) {
        List<Entry> files =
                matches.stream().filter(file -> !unmoved.contains(file)).toList();
        return switch (extract.pick()) {
            case ALL -> files;
            case NEWEST ->
                pattern.isLiteral()
                        ? files
                        : files.stream()
                                .max(Comparator.comparing(Entry::modified).thenComparing(Entry::key))
                                .stream()
                                .toList();
            case NEW -> changesOnly && isRun && !files.isEmpty() ? known.unread(files) : files;
        };
    }

    /** Null if there is nothing to note. The publish stage adds the files that it can't move to this one. */
    private @Nullable Cursor cursorAfter(Settling.Choice choice) {
        boolean advances = isRun && extract.holdsChanges() && !choice.picked().isEmpty();
        Cursor next = (advances ? known.after(choice.matches(), reading.execution()) : last)
                .withUnmoved(unmoved.outside(choice.matches()));
        return advances || (isRun && !last.unmoved().isEmpty()) ? next : null;
    }

    private static boolean areManyAndSmall(List<Entry> files) {
        return files.size() >= MANY_FILES
                && files.stream().mapToLong(Entry::bytes).sum()
                        < Math.min(files.size() * SMALL_FILE_BYTES, MOST_SMALL_BYTES);
    }

    private Stacked stack(List<Entry> files, Reading into) {
        return Stacked.of(
                into.each(files, threads(), (file, part) -> Formats.read(source(file.key()), part)),
                into,
                extract.ifMissing());
    }

    /** A part has a cost of its own in the store and in every later stage, which a small file does not repay. */
    private Stacked stackInOnePart(List<Entry> files) {
        Reading local = reading.inScratch();
        return stack(files, local).inOnePart(local, reading, Origin.of(extract.as()));
    }

    private Stacked missing() {
        String what = "no file matches '%s' in connection '%s'".formatted(pattern.shown(), extract.connection());
        if (extract.ifMissing() == IfMissing.FAIL) {
            throw new Failure(
                    FileError.FILE_NOT_FOUND,
                    "Extract '%s': %s%s. Put the file there, correct 'file' (letter case counts), or set 'ifMissing: skip'"
                            .formatted(extract.as(), what, pattern.shown(neighbours())));
        }
        return Stacked.skipped(what);
    }

    /** What the pattern's folder does hold, if the connection may list it. */
    private String neighbours() {
        String folder = pattern.folder().isEmpty() ? "its top folder" : "the folder '%s'".formatted(pattern.folder());
        return listIfAllowed(pattern.folder())
                .map(files -> files.isEmpty()
                        ? "; %s has no files, or does not exist".formatted(folder)
                        : "; %s has %s%s"
                                .formatted(
                                        folder,
                                        files.stream()
                                                .limit(FILES_SHOWN)
                                                .map(Entry::name)
                                                .collect(joining(", ")),
                                        files.size() > FILES_SHOWN
                                                ? " and %s more".formatted(files.size() - FILES_SHOWN)
                                                : ""))
                .orElse("");
    }

    private Optional<List<Entry>> listIfAllowed(String folder) {
        try {
            return Optional.of(store.list(folder));
        } catch (Failure e) {
            if (e.code() != StoreError.ACCESS_DENIED) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** An FTP session carries one transfer at a time. */
    private int threads() {
        return request.plan().connection(extract.connection()) instanceof FtpConnection ? 1 : THREADS;
    }

    private SourceFile source(String path) {
        return new SourceFile(Origin.of(pattern.shown(path)), path, () -> store.read(path), store.localFile(path));
    }

    private Extraction extraction(Stacked rows, @Nullable Cursor cursor, List<FileMove> moves) {
        return new Extraction(
                extract.as(),
                rows.dataset(),
                changesOnly,
                cursor,
                moves,
                rows.notes().stream().map(pattern::shown).toList());
    }
}
