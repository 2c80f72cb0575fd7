package dev.millrace.extract.file.format;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import dev.millrace.model.extract.SourceFormat;
import dev.millrace.model.extract.TargetType;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Parallel;
import dev.millrace.store.Datasets;
import dev.millrace.store.FolderStore;
import dev.millrace.store.ProgressStream;
import dev.millrace.store.RowReader;
import dev.millrace.store.RowWriter;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How files are read, and where their rows go.
 *
 * @param types by column, the type to convert it to
 * @param rowLimit the most rows to take; {@link #ALL_ROWS} unless this is a preview
 */
public record Reading(
        SourceFormat format, Map<String, TargetType> types, long rowLimit, Datasets datasets, Execution execution) {
    public static final long ALL_ROWS = Long.MAX_VALUE;

    /** Reads items in turn until the row limit is reached; without one, several at a time. */
    public <T> List<Table> each(List<T> items, int threads, Step<T> step) {
        if (!isLimited()) {
            return Parallel.map(items, threads, item -> step.read(item, this)).stream()
                    .flatMap(List::stream)
                    .toList();
        }
        List<Table> tables = new ArrayList<>();
        for (T item : items) {
            if (!isFull(tables)) {
                tables.addAll(step.read(item, after(tables)));
            }
        }
        return tables;
    }

    /** The same, for the rows that the limit leaves once these tables are read. */
    public Reading after(List<Table> read) {
        if (!isLimited()) {
            return this;
        }
        long rows = read.stream().mapToLong(table -> table.dataset().rows()).sum();
        return new Reading(format, types, rowLimit - rows, datasets, execution);
    }

    /** Whether these tables reach the row limit. */
    public boolean isFull(List<Table> read) {
        return !read.isEmpty() && after(read).rowLimit <= 0;
    }

    /** The same, in this encoding unless the format names one. */
    public Reading inEncoding(Charset charset) {
        return new Reading(format.orEncoding(charset), types, rowLimit, datasets, execution);
    }

    public interface RowChange {
        /** @param number counted from 1 */
        @Nullable
        String[] apply(@Nullable String[] row, long number);
    }

    public interface Step<T> {
        List<Table> read(T item, Reading reading);
    }

    boolean isLimited() {
        return rowLimit != ALL_ROWS;
    }

    Dataset storeBytes(Origin origin, List<Column> columns, Datasets.PartBytes content) {
        Part part = datasets.writePart(
                execution.newKey("file.csv"),
                out -> content.writeTo(new ProgressStream(out, execution, "Reading " + origin.name())));
        return new Dataset(columns, List.of(part));
    }

    /** The same, but the rows go to the stage's scratch folder. */
    public Reading inScratch() {
        return new Reading(format, types, rowLimit, new Datasets(FolderStore.scratch(execution.scratch())), execution);
    }

    /** Moves another reading's rows into one part. */
    public Dataset takeFrom(Reading other, Origin origin, Dataset rows) {
        Dataset copy = storeBytes(origin, rows.columns(), out -> {
            other.datasets.copy(rows.parts(), out);
            return rows.rows();
        });
        other.discard(rows);
        return copy;
    }

    /** Writes a table's rows again, changed. */
    public Dataset rewrite(Table table, List<Column> columns, RowChange change) {
        Dataset copy = storeRows(table.origin(), columns, out -> {
            try (RowReader rows = datasets.rows(table.dataset())) {
                for (@Nullable String[] row : rows) {
                    out.write(change.apply(row, out.rows() + 1));
                }
            }
        });
        discard(table.dataset());
        return copy;
    }

    /** Frees rows that have been written again. */
    public void discard(Dataset rows) {
        rows.parts().forEach(part -> datasets.store().delete(part.key()));
    }

    public Dataset storeRows(Origin origin, List<Column> columns, Datasets.PartRows content) {
        return storeBytes(origin, columns, out -> {
            try (RowWriter rows = new RowWriter(out)) {
                content.writeTo(rows);
                return rows.rows();
            }
        });
    }
}
