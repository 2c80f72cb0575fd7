package dev.millrace.config.preview;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.store.Datasets;
import dev.millrace.store.RowReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first rows of a dataset. {@code truncated} says whether it has more. */
public record Sample(List<Column> columns, List<List<@Nullable String>> rows, boolean truncated) {
    private static final long MAX_CHARS = 20_000_000;

    public static Sample of(Dataset dataset, int limit, Datasets datasets) {
        List<List<@Nullable String>> rows = new ArrayList<>();
        long chars = 0;
        try (RowReader reader = datasets.rows(dataset)) {
            for (var cells = reader.iterator(); rows.size() < limit && chars < MAX_CHARS && cells.hasNext(); ) {
                List<@Nullable String> row = Arrays.asList(cells.next());
                rows.add(row);
                chars += row.stream()
                        .mapToLong(cell -> cell == null ? 1 : cell.length() + 1)
                        .sum();
            }
        }
        return new Sample(dataset.columns(), rows, rows.size() < dataset.rows());
    }
}
