package dev.millrace.model.stage;

import static dev.millrace.model.json.Fields.listOf;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.job.ExtractReport;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One extracted dataset.
 *
 * @param changesOnly whether it holds only what changed since the last job
 * @param cursor where the next job starts, once this one has succeeded
 * @param key the columns that tell its rows apart, if they are known
 * @param optOuts given if it holds opted-out records in clear
 * @param leavers the keys of changed rows that do not meet the extract's conditions, where a load must remove them
 */
public record Extraction(
        String name,
        Dataset dataset,
        boolean changesOnly,
        @Nullable Cursor cursor,
        List<FileMove> moves,
        List<String> notes,
        List<String> key,
        @Nullable OptOuts optOuts,
        @Nullable Dataset leavers) {
    /** What a {@linkplain #skipped() skipped} extract holds, and how its note starts. */
    public static final Dataset NO_DATASET = new Dataset(List.of(), List.of());

    public static final String SKIP_NOTE = "Skipped, with all that is made from it: ";

    public Extraction {
        moves = listOf(moves);
        notes = listOf(notes);
        key = listOf(key);
    }

    /** For files, which have neither a key nor opt-outs. */
    public Extraction(
            String name,
            Dataset dataset,
            boolean changesOnly,
            @Nullable Cursor cursor,
            List<FileMove> moves,
            List<String> notes) {
        this(name, dataset, changesOnly, cursor, moves, notes, List.of(), null, null);
    }

    public static Extraction whole(String name, Dataset dataset) {
        return new Extraction(name, dataset, false, null, List.of(), List.of());
    }

    /** Whether there was no file to read, and the job may go on without this dataset and all that is made from it. */
    public boolean skipped() {
        return dataset.columns().isEmpty();
    }

    /** Has the cursor remember files that stay where they were read, and the report say so. */
    public Extraction leaving(List<FileMove> unmoved, String note) {
        Cursor last = requireNonNullElse(cursor, Cursor.NONE);
        return new Extraction(
                name,
                dataset,
                changesOnly,
                last.withUnmoved(
                        Stream.concat(last.unmoved().stream(), unmoved.stream()).toList()),
                moves,
                Stream.concat(notes.stream(), Stream.of(note)).toList(),
                key,
                optOuts,
                leavers);
    }

    public Extraction withNotes(List<String> others) {
        return new Extraction(name, dataset, changesOnly, cursor, moves, others, key, optOuts, leavers);
    }

    public ExtractReport report() {
        return new ExtractReport(name, dataset.rows(), dataset.bytes(), notes);
    }
}
