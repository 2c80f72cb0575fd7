package dev.millrace.extract.file;

import static java.util.stream.Collectors.joining;

import dev.millrace.connectors.FtpConnection;
import dev.millrace.extract.file.format.FileError;
import dev.millrace.extract.file.format.Formats;
import dev.millrace.extract.file.format.Origin;
import dev.millrace.extract.file.format.Reading;
import dev.millrace.extract.file.format.SourceFile;
import dev.millrace.model.connection.RelativePath;
import dev.millrace.model.extract.FileExtract;
import dev.millrace.model.extract.Glob;
import dev.millrace.model.extract.IfMissing;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.Mode;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.stage.Cursor;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.FileMove;
import dev.millrace.model.stage.Purpose;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.ObjectStore.Entry;
import dev.millrace.store.StoreError;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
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
    private final Parameters parameters;
    private final Glob glob;

    StoredFiles(FileExtract extract, ObjectStore store, StageRequest request, Reading reading) {
        this.extract = extract;
        this.store = store;
        this.request = request;
        this.reading = reading;
        parameters = Parameters.of(request);
        glob = Glob.of(parameters.fill(extract.file(), Glob::escape));
    }

    Extraction read() {
        Cursor cursor = extract.holdsChanges() ? request.bindings().cursors().get(extract.as()) : null;
        ReadFiles known = new ReadFiles(reading.datasets(), extract.connection(), cursor);
        boolean isRun = request.plan().purpose() == Purpose.RUN;
        boolean changesOnly = extract.holdsChanges() && request.job().mode() == Mode.DELTA;
        List<Entry> matches = matches();
        if (matches.isEmpty()) {
            return extraction(missing(), changesOnly, null, List.of());
        }
        List<Entry> picked =
                switch (extract.pick()) {
                    case ALL -> matches;
                    case NEWEST ->
                        List.of(Collections.max(
                                matches, Comparator.comparing(Entry::modified).thenComparing(Entry::key)));
                    case NEW -> changesOnly && isRun ? known.unread(matches) : matches;
                };
        if (picked.isEmpty()) {
            return extraction(Stacked.skipped("no file is new"), changesOnly, null, List.of());
        }
        List<FileMove> moves = isRun ? moves(picked) : List.of();
        Stacked rows = areManyAndSmall(picked) ? stackInOnePart(picked) : stack(picked, reading);
        return extraction(
                rows,
                changesOnly,
                isRun && extract.holdsChanges() ? known.after(matches, reading.execution()) : null,
                moves);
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
        Stacked rows = stack(files, local);
        return rows.dataset().columns().isEmpty()
                ? rows
                : new Stacked(reading.takeFrom(local, Origin.of(extract.as()), rows.dataset()), rows.notes());
    }

    /** A listing gives finer times than S3 does for one object, and cursors and moves compare them. */
    private List<Entry> matches() {
        if (glob.literal().isPresent() && !extract.holdsChanges() && extract.moveTo() == null) {
            return store.stat(glob.literal().get()).stream().toList();
        }
        List<Entry> listed = glob.isDeep() ? store.walk(glob.folder()) : store.list(glob.folder());
        return listed.stream().filter(file -> glob.matches(file.key())).toList();
    }

    private Stacked missing() {
        String what = "no file matches '%s' in connection '%s'"
                .formatted(parameters.fill(extract.file(), UnaryOperator.identity()), extract.connection());
        if (extract.ifMissing() == IfMissing.FAIL) {
            throw new Failure(
                    FileError.FILE_NOT_FOUND,
                    "Extract '%s': %s%s. Put the file there, correct 'file' (letter case counts), or set 'ifMissing: skip'"
                            .formatted(extract.as(), what, neighbours()));
        }
        return Stacked.skipped(what);
    }

    /** What the pattern's folder does hold, if the connection may list it. */
    private String neighbours() {
        String folder = glob.folder().isEmpty() ? "its top folder" : "the folder '%s'".formatted(glob.folder());
        try {
            List<String> names =
                    store.list(glob.folder()).stream().map(Entry::name).toList();
            if (names.isEmpty()) {
                return "; %s has no files, or does not exist".formatted(folder);
            }
            return "; %s has %s%s"
                    .formatted(
                            folder,
                            names.stream().limit(FILES_SHOWN).collect(joining(", ")),
                            names.size() > FILES_SHOWN ? " and %s more".formatted(names.size() - FILES_SHOWN) : "");
        } catch (Failure e) {
            if (e.code() != StoreError.ACCESS_DENIED) {
                throw e;
            }
            return "";
        }
    }

    private List<FileMove> moves(List<Entry> picked) {
        if (extract.moveTo() == null) {
            return List.of();
        }
        String folder = parameters.fill(extract.moveTo(), UnaryOperator.identity());
        List<FileMove> moves = new ArrayList<>();
        for (Entry file : picked) {
            String target =
                    RelativePath.join(folder, file.key().substring(glob.folder().length()));
            if (glob.matches(target)) {
                throw new Failure(
                        CommonError.INVALID_PATH,
                        "'%s' would be read again once it is moved; choose a 'moveTo' that 'file' does not match"
                                .formatted(target));
            }

            moves.add(new FileMove(extract.connection(), file.key(), target, file.bytes(), file.modified()));
        }
        return moves;
    }

    /** An FTP session carries one transfer at a time. */
    private int threads() {
        return request.plan().connection(extract.connection()) instanceof FtpConnection ? 1 : THREADS;
    }

    private SourceFile source(String path) {
        return new SourceFile(Origin.of(path), path, () -> store.read(path), store.localFile(path));
    }

    private Extraction extraction(Stacked rows, boolean changesOnly, @Nullable Cursor cursor, List<FileMove> moves) {
        return new Extraction(extract.as(), rows.dataset(), changesOnly, cursor, moves, rows.notes());
    }
}
