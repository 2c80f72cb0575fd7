package dev.millrace.reporting;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.publish.LoadMode;
import dev.millrace.model.stage.OptOuts;
import dev.millrace.model.stage.TableOutput;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows for one table.
 *
 * @param key the columns that tell its rows apart; if empty, a merge or an append keeps the table's
 * @param optOuts the dataset's opted-out records, if it has them in clear
 * @param description if null, the table keeps the one that it has
 */
public record TableWrite(
        String table,
        Dataset dataset,
        LoadMode mode,
        List<String> key,
        @Nullable OptOuts optOuts,
        @Nullable String query,
        @Nullable String description,
        Removals removals) {
    public TableWrite(
            String table,
            Dataset dataset,
            LoadMode mode,
            List<String> key,
            @Nullable OptOuts optOuts,
            @Nullable String query,
            @Nullable String description) {
        this(table, dataset, mode, key, optOuts, query, description, Removals.MARKED);
    }

    /** What it amounts to. */
    public LoadMode effect() {
        return removals.all() ? LoadMode.REPLACE : mode;
    }

    public static TableWrite replacing(TableOutput output) {
        return new TableWrite(
                output.table(),
                output.dataset(),
                LoadMode.REPLACE,
                List.of(),
                null,
                output.query(),
                output.description());
    }
}
