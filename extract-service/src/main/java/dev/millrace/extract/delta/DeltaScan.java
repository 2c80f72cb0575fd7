package dev.millrace.extract.delta;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.millrace.extract.database.RowSink;
import dev.millrace.extract.database.SourceColumn;
import dev.millrace.extract.database.SourceError;
import dev.millrace.extract.database.ValueKind;
import dev.millrace.extract.database.Writers;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.Mode;
import dev.millrace.model.stage.Cursor;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Landmarks;
import dev.millrace.model.stage.Overlap;
import dev.millrace.store.Datasets;
import dev.millrace.store.RowReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the row versions of one table that no successful job has delivered. It reads the overlap that the last job
 * left, drops the rows whose digests that job noted, and notes the digests of the rows in the next overlap.
 */
public final class DeltaScan {
    private static final List<Column> DIGESTS = List.of(Column.text("digest"));
    private static final Positions.Position BEGINNING =
            new Positions.Position(null, new Overlap(null, List.of(), List.of()));

    private final Versions versions;
    private final CursorColumn cursor;
    private final @Nullable Dataset delivered;
    private final Positions.Position last;
    private final Positions.Position next;
    private final boolean changesOnly;
    private final boolean startedAgain;

    /** Reads the delivered columns and then the extra ones, of the rows that meet the condition. */
    public interface Rows {
        void read(List<SourceColumn> extra, String condition, RowSink sink);
    }

    /** The same for the first rows in an order, whatever the extract's conditions, and before the snapshot. */
    public interface Sampler {
        void read(List<SourceColumn> extra, String condition, String order, long limit, RowSink sink);
    }

    /** @param previous null to start anew; else a cursor for which {@link #whyFull} gives nothing */
    public DeltaScan(Versions versions, @Nullable Cursor previous, Positions positions, Sampler sampler) {
        this.versions = versions;
        cursor = versions.cursor();
        changesOnly = previous != null;
        delivered = previous == null ? null : previous.delivered();
        last = previous == null
                ? BEGINNING
                : new Positions.Position(
                        previous.value(),
                        requireNonNullElse(
                                previous.overlap(), new Overlap(previous.value(), List.of(), versions.columns())));
        Writers writers = positions.writers(versions);
        Positions.Position reached = reach(positions, writers, previous);
        Overlap overlap = reached.overlap();
        Landmarks landmarks = null;
        if (cursor.column().kind() == ValueKind.NUMBER && overlap.floor() != null) {
            // In this order, numbers that start again meanwhile are noticed either now or by the next job.
            Numbering numbering = new Numbering(versions, sampler, writers.storage());
            landmarks = numbering.landmarks(overlap.floor());
            startedAgain = previous != null
                    && previous.overlap() != null
                    && numbering.startedAgain(
                            last.overlap(),
                            !overlap.floor().equals(last.overlap().floor()));
        } else {
            startedAgain = false;
        }
        next = new Positions.Position(
                cursor.pseudonymized() ? null : reached.value(),
                new Overlap(
                        overlap.floor(), overlap.holds(), overlap.columns(), versions.optedOut() != null, landmarks));
    }

    private Positions.Position reach(Positions positions, Writers writers, @Nullable Cursor previous) {
        try {
            return positions.after(last, versions, writers);
        } catch (Failure failure) {
            boolean badValue =
                    failure.code() == SourceError.SOURCE_QUERY_FAILED || failure.code() == SourceError.INVALID_OPTION;
            if (previous == null || previous.overlap() != null || !badValue) {
                throw failure;
            }
            throw new Failure(
                    failure.code(),
                    "The cursor was set to '%s'; set it to a value of type %s, or reset it. %s"
                            .formatted(previous.value(), cursor.column().type(), failure.getMessage()),
                    failure);
        }
    }

    /** Why the job must read everything, if it must. */
    public static Optional<String> whyFull(Versions versions, @Nullable Cursor previous, Mode mode) {
        if (mode == Mode.FULL) {
            return Optional.of("a full job was asked for");
        }
        if (previous == null) {
            return Optional.of("there is no cursor yet");
        }
        Overlap overlap = previous.overlap();
        if (previous.fingerprint() == null) {
            return Optional.empty();
        }
        if (overlap == null || !previous.fingerprint().equals(versions.fingerprint())) {
            return Optional.of("what the extract selects or masks has changed");
        }
        return overlap.columns().stream()
                .filter(column -> !versions.columns().contains(column))
                .findFirst()
                .map(column -> "column '%s' was dropped or has another type".formatted(column.name()));
    }

    /** Why the job must read everything after all, given what the table now holds. */
    public Optional<String> whyDistrusted() {
        return Optional.of("the numbers in column '%s' have started again"
                        .formatted(cursor.column().name()))
                .filter(why -> startedAgain);
    }

    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (changesOnly) {
            versions.columns().stream()
                    .filter(column -> !last.overlap().columns().contains(column))
                    .forEach(column ->
                            notes.add("Column '%s' is new; run a full job to get it for the rows delivered before"
                                    .formatted(column.name())));
        }
        Set<String> open = next.overlap().holds().stream()
                .flatMap(hold -> hold.transactions().stream())
                .collect(toSet());
        if (last.overlap().holds().stream().anyMatch(hold -> !Collections.disjoint(hold.transactions(), open))) {
            notes.add(
                    "A transaction, script or session at the source has been open since before the last job; the rows since then are read again until it ends");
        }
        return notes;
    }

    /**
     * Call it inside the snapshot. {@code fresh} gets the delivered columns and then the key of each new version; in a
     * job that reads everything it gets nothing.
     *
     * @param narrowing a condition for the rows of the overlap; it does not keep an opt-out back
     */
    public Cursor run(Rows rows, String narrowing, Datasets datasets, Execution execution, RowSink fresh) {
        List<SourceColumn> extra = new ArrayList<>(versions.extra());
        int width = versions.columns().size() + extra.size();
        String optedOut = versions.optedOut();
        String readAgain = "CASE WHEN %s%s THEN 'y' END"
                .formatted(cursor.since(next.overlap().start()), optedOut == null ? "" : " OR " + optedOut);
        extra.add(new SourceColumn("overlap", readAgain, readAgain, "text", false, null));
        String window = window() + " AND " + narrowing;
        int[] placesNow = places(versions.columns(), width);
        int[] placesThen = changesOnly ? places(last.overlap().columns(), width) : placesNow;
        boolean sameColumns = Arrays.equals(placesNow, placesThen);
        DigestBag known = known(datasets, execution);
        Part noted = datasets.writeRows(execution.newKey("delivered.csv"), digests -> {
            BiConsumer<String, Boolean> pass = (condition, delivers) -> rows.read(extra, condition, row -> {
                Digest digest = Digest.of(row, placesNow);
                if (row[width] != null) {
                    digests.write(digest.hex());
                }
                if (delivers && !known.remove(sameColumns ? digest : Digest.of(row, placesThen))) {
                    fresh.accept(row);
                }
            });
            pass.accept(window, changesOnly);
            // A statement of its own, since OR would keep the source from using the cursor's index.
            if (optedOut != null) {
                pass.accept(
                        "%s AND (%s) IS NOT TRUE".formatted(optedOut, window),
                        last.overlap().withOptOuts());
            }
        });
        return new Cursor(
                next.value(),
                cursor.kind(),
                versions.fingerprint(),
                new Dataset(DIGESTS, List.of(noted)),
                next.overlap());
    }

    /** The condition of the overlap that this job reads. */
    public String window() {
        return cursor.since((changesOnly ? last : next).overlap().start());
    }

    /** Where those columns stand in a row, and then the key and the cursor value. */
    private int[] places(List<Column> columns, int width) {
        return IntStream.concat(
                        columns.stream().mapToInt(versions.columns()::indexOf),
                        IntStream.range(versions.columns().size(), width))
                .toArray();
    }

    private DigestBag known(Datasets datasets, Execution execution) {
        DigestBag known = new DigestBag(execution.scratch(), delivered == null ? 0 : delivered.rows());
        if (delivered != null) {
            try (RowReader rows = datasets.rows(delivered)) {
                rows.forEach(row -> known.add(Digest.parse(requireNonNull(row[0]))));
            }
        }
        return known;
    }
}
