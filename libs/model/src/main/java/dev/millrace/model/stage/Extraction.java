package dev.millrace.model.stage;

import static dev.millrace.model.json.Fields.listOf;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.job.ExtractReport;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One extracted dataset.
 *
 * @param changesOnly whether it holds only what changed since the last job
 * @param cursor where the next job starts, once this one has succeeded
 */
public record Extraction(
        String name,
        Dataset dataset,
        boolean changesOnly,
        @Nullable Cursor cursor,
        List<FileMove> moves,
        List<String> notes) {
    public Extraction {
        moves = listOf(moves);
        notes = listOf(notes);
    }

    public static Extraction whole(String name, Dataset dataset) {
        return new Extraction(name, dataset, false, null, List.of(), List.of());
    }

    public ExtractReport report() {
        return new ExtractReport(name, dataset.rows(), dataset.bytes(), notes);
    }
}
