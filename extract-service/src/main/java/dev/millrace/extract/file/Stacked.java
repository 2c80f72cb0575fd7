package dev.millrace.extract.file;

import dev.millrace.extract.file.format.FileError;
import dev.millrace.extract.file.format.Origin;
import dev.millrace.extract.file.format.Reading;
import dev.millrace.extract.file.format.Table;
import dev.millrace.extract.file.format.Typing;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.extract.IfMissing;
import dev.millrace.model.stage.Extraction;
import java.util.ArrayList;
import java.util.List;

/** The rows of an extract's files as one dataset, with what the job's report should say of them. */
record Stacked(Dataset dataset, List<String> notes) {
    private static final int MOST_NOTES = 10;

    static Stacked of(List<Table> tables, Reading reading, IfMissing ifMissing) {
        List<String> notes = new ArrayList<>(tables.stream()
                .flatMap(table -> table.notes().stream())
                .limit(MOST_NOTES)
                .toList());
        for (Table table : tables) {
            String skipped = table.skippedLines() == 0 ? "" : ", skipped lines: " + table.skippedLines();
            reading.execution()
                    .log("Read %s; rows: %s%s"
                            .formatted(table.origin().name(), table.dataset().rows(), skipped));
        }
        long skipped = tables.stream().mapToLong(Table::skippedLines).sum();
        if (skipped > 0) {
            notes.add("Skipped %s blank or title %s".formatted(skipped, skipped == 1 ? "line" : "lines"));
        }
        Stacking stacking = new Stacking(tables);
        notes.addAll(stacking.notes());
        Dataset dataset = stacking.dataset(reading);
        if (!dataset.columns().isEmpty()) {
            Typing.requireColumns(tables.get(0).origin(), dataset, reading);
            return new Stacked(dataset, notes);
        }
        if (ifMissing == IfMissing.FAIL) {
            throw tables.get(0)
                    .origin()
                    .failure(
                            FileError.EMPTY_FILE,
                            "it holds no rows, and names no columns; set 'ifMissing: skip' if that may happen");
        }
        return skipped("there are no rows, and no columns are named");
    }

    /** Moves the rows from the scratch folder into one part. */
    Stacked inOnePart(Reading scratch, Reading into, Origin origin) {
        return dataset.columns().isEmpty() ? this : new Stacked(into.takeFrom(scratch, origin, dataset), notes);
    }

    /** See {@link Extraction#skipped()}. */
    static Stacked skipped(String why) {
        return new Stacked(Extraction.NO_DATASET, List.of(Extraction.SKIP_NOTE + why));
    }
}
