package dev.millrace.steps;

import static dev.millrace.model.json.Fields.listOf;
import static java.util.stream.Collectors.joining;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.job.Mode;
import dev.millrace.model.step.ColumnRef;
import java.util.List;
import java.util.stream.Stream;

/** Keeps the rows that differ from the last successful job's, and says how in {@link Column#CHANGE}. */
public record Changes(List<ColumnRef> key, List<ColumnRef> ignore) implements SqlOperation {
    public Changes {
        key = StepFields.nonEmpty(key, "key");
        ignore = listOf(ignore);
    }

    @Override
    public List<ColumnRef> changesKey() {
        return key;
    }

    /** Inserts and updates come in the input's order, and then deletes in the baseline's. */
    @Override
    public Relation apply(Relation unstored, Workspace workspace) {
        Relation input = workspace.stored(unstored);
        List<Field> keys = input.fields(key);
        List<Field> compared = input.fieldsExcept(input.fields(ignore));
        requireKey(input, keys, workspace);
        Relation inserts = input.insert(Field.text(Column.CHANGE, "'insert'"), null);
        Dataset baseline = workspace.swapBaseline(unstored);
        if (baseline == null || keys.stream().anyMatch(field -> baseline.indexOf(field.name()) < 0)) {
            workspace.log("No earlier job has left rows with the key %s to compare with, so every row is an insert"
                    .formatted(Field.names(keys)));
            return inserts;
        }

        Relation before = workspace.stored(workspace.read(baseline).alignedTo(input.columns()));
        String sameKey = same(keys);
        boolean full = workspace.request().job().mode() == Mode.FULL || workspace.basisHasChanged();
        String unchanged = full
                ? "false"
                : same(Stream.concat(keys.stream(), compared.stream())
                        .distinct()
                        .toList());
        // A row that a sample lacks need not have been deleted.
        return workspace.store(inserts.columns(), """
                SELECT * EXCLUDE (place) FROM (
                  SELECT *, CASE WHEN EXISTS (FROM %2$s old WHERE %3$s) THEN 'update' ELSE 'insert' END, rowid AS place
                  FROM %1$s new WHERE NOT EXISTS (FROM %2$s old WHERE %4$s)
                  UNION ALL
                  SELECT *, 'delete', %5$s + rowid FROM %2$s old WHERE %6$b AND NOT EXISTS (FROM %1$s new WHERE %3$s))
                ORDER BY place""".formatted(
                        input.source(), before.source(), sameKey, unchanged, input.rows(), !workspace.sampled()));
    }

    private static void requireKey(Relation input, List<Field> key, Workspace workspace) {
        Keys.nulls(input, key, workspace).ifPresent(finding -> {
            throw StepError.NULL_KEY.because(
                    finding + "; every row needs its key, so choose another key or remove such rows with a filter");
        });
        Keys.repeats(input, key, "true", workspace).ifPresent(finding -> {
            throw StepError.DUPLICATE_KEY.because(finding + "; add a column to 'key', or put a distinct step first");
        });
    }

    private static String same(List<Field> fields) {
        return fields.stream()
                .map(field -> "old.%1$s IS NOT DISTINCT FROM new.%1$s".formatted(field.sql()))
                .collect(joining(" AND "));
    }
}
