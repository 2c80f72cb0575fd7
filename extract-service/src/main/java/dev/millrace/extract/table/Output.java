package dev.millrace.extract.table;

import dev.millrace.extract.database.RowSink;
import dev.millrace.extract.database.Select;
import dev.millrace.extract.database.Session;
import dev.millrace.extract.database.SourceColumn;
import dev.millrace.extract.database.SourceError;
import dev.millrace.extract.database.SourceTable;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Cursor;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.OptOuts;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans the reads that fill one dataset, and gathers what they leave. */
final class Output {
    private final SourceJob job;
    private final Selection selection;
    private final String condition;
    private final SortedMap<Integer, Part> parts = new ConcurrentSkipListMap<>();
    private final AtomicLong cuts = new AtomicLong();
    private final List<String> notes = new ArrayList<>();
    private volatile boolean changesOnly;
    private volatile @Nullable Cursor cursor;
    private volatile @Nullable OptOuts optOuts;
    private volatile @Nullable Dataset leavers;

    /** @param condition of the rows that a full job reads */
    Output(SourceJob job, Selection selection, String condition) {
        this.job = job;
        this.selection = selection;
        this.condition = condition;
    }

    Selection selection() {
        return selection;
    }

    String condition() {
        return condition;
    }

    void note(String note) {
        notes.add(note);
    }

    Read read(long bytes, Consumer<Session> work) {
        return new Read(selection.dataset(), bytes, work);
    }

    /** Reads all rows, a large table in ranges. */
    List<Read> whole() {
        Long limit = sourceLimit();
        SourceTable table = selection.table();
        job.log(selection.dataset(), selection.select(List.of(), condition, limit));
        int count = (int) Math.min(job.tools().readers(), table.bytes() / Snapshot.BYTES_PER_READER);
        boolean splits = count > 1 && limit == null && !selection.options().distinct();
        List<String> ranges = splits ? job.session().dialect().ranges(job.session(), table, count) : List.of();
        if (ranges.isEmpty()) {
            return List.of(read(
                    job.isPreview() ? 0 : table.bytes(),
                    session -> fill(0, session, selection.select(List.of(), condition, limit))));
        }
        return IntStream.range(0, count)
                .mapToObj(index -> read(
                        table.bytes() / count,
                        session -> fill(
                                index,
                                session,
                                selection.select(
                                        List.of(), Conditions.allOf(List.of(condition, ranges.get(index))), null))))
                .toList();
    }

    /** With {@code distinct}, the source can't know how many rows it takes to reach the limit. */
    private @Nullable Long sourceLimit() {
        Long own = selection.options().distinct() ? null : selection.options().limit();
        return Stream.of(own, job.request().plan().rowLimit())
                .filter(Objects::nonNull)
                .min(Long::compare)
                .orElse(null);
    }

    private void fill(int index, Session session, Select select) {
        job.execution().progress("Reading " + selection.dataset());
        if (selection.passesThrough()) {
            parts.put(
                    index,
                    job.tools()
                            .datasets()
                            .writePart(newKey(), out -> job.guarded(session, select, () -> session.copy(select, out))));
        } else {
            parts.put(index, edited(selection, editor -> rows(session, select, editor)));
        }
    }

    /** Fills the dataset with just the rows that {@code source} passes on. */
    void changes(Consumer<RowSink> source) {
        changesOnly = true;
        parts.put(0, edited(selection, source));
    }

    void keep(Cursor next) {
        cursor = next;
    }

    void rows(Session session, Select select, RowSink sink) {
        job.guarded(session, select, () -> {
            session.read(select, sink);
            return select;
        });
    }

    /** Lists the opted-out records that the dataset may hold in clear, so that a loaded table can mask them. */
    List<Read> optedOutKeys() {
        Mask mask = selection.mask();
        if (mask == null || !job.mayLoadOptOuts(selection)) {
            return List.of();
        }
        Field key = selection
                .fieldOf(mask.key())
                .orElseThrow(() -> new Failure(
                        SourceError.OPT_OUTS_EXPOSED,
                        "Extract '%s' holds opted-out records in clear, which a loaded table finds by their key; add '%s' to 'columns'"
                                .formatted(selection.dataset(), mask.key().name())));
        Selection keys = new Selection(
                selection.dataset(),
                selection.table(),
                selection.options(),
                selection.table().sql() + mask.joins(),
                List.of(key),
                List.of(),
                null,
                false,
                selection.zone());
        return List.of(read(0, session -> {
            Part part = edited(keys, editor -> session.read(keys.select(List.of(), mask.optedOut(), null), editor));
            optOuts = new OptOuts(
                    mask.kept().stream().map(SourceColumn::name).toList(), new Dataset(keys.columns(), List.of(part)));
        }));
    }

    /** Lists the keys of the rows that meet a condition, for a load to remove. */
    Read leavers(List<Field> key, String which) {
        Selection keys = selection.withFields(key);
        Select select = keys.select(List.of(), which, null);
        job.log(selection.dataset(), select);
        return read(
                0,
                session -> leavers =
                        new Dataset(keys.columns(), List.of(edited(keys, editor -> rows(session, select, editor)))));
    }

    private Part edited(Selection edits, Consumer<RowSink> source) {
        return job.tools().datasets().writeRows(newKey(), out -> {
            RowEditor editor =
                    new RowEditor(edits, job.pseudonyms(edits), job.execution().scratch(), out);
            source.accept(editor);
            cuts.addAndGet(editor.cuts());
        });
    }

    private String newKey() {
        return job.execution().newKey("extract.csv");
    }

    Extraction extraction() {
        List<String> all = new ArrayList<>(notes);
        job.tablesOf(selection)
                .filter(SourceTable::hidesRows)
                .distinct()
                .forEach(table ->
                        all.add("Table '%s' has row-level security, so only the rows that the login may see were read"
                                .formatted(table.name())));
        if (cuts.get() > 0) {
            all.add("Values cut to %s characters: %s"
                    .formatted(selection.options().maxStringLength(), cuts.get()));
        }
        Dataset dataset = new Dataset(selection.columns(), List.copyOf(parts.values()));
        return new Extraction(
                selection.dataset(),
                dataset,
                changesOnly,
                cursor,
                List.of(),
                all,
                selection.keyNames(),
                optOuts,
                leavers);
    }
}
