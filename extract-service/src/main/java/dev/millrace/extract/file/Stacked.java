package dev.millrace.extract.file;

import dev.millrace.extract.file.format.Reading;
import dev.millrace.extract.file.format.Table;
import dev.millrace.model.dataset.Dataset;
import java.util.ArrayList;
import java.util.List;

/** The rows of an extract's files as one dataset, with what the job's report should say of them. */
record Stacked(Dataset dataset, List<String> notes) {
    static Stacked of(List<Table> tables, Reading reading) {
        List<String> notes = new ArrayList<>();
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
        return dataset.columns().isEmpty() ? skipped("the JSON holds no rows") : new Stacked(dataset, notes);
    }

    /** See {@link Extraction#skipped()}. */
    static Stacked skipped(String why) {
        return new Stacked(
                new Dataset(List.of(), List.of()), List.of("Skipped, with all that is made from it: " + why));
    }
}
