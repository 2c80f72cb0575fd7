package dev.millrace.model.publish;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A dataset that goes into a reporting table.
 *
 * @param key by default that of the extract or the {@code changes} step that made the dataset
 * @param mode by default a merge when the dataset holds only changes, and else a replacement
 */
public record Load(
        String dataset,
        String table,
        List<String> key,
        @Nullable LoadMode mode,
        Boolean enabled) {
    private static final Pattern TABLE_NAME = Pattern.compile("[a-z_][a-z0-9_]{0,99}(?<!__t|__ct|__csv)");

    public Load {
        required(dataset, "dataset");
        table = requireNonNullElse(table, dataset.toLowerCase(Locale.ROOT));
        if (!TABLE_NAME.matcher(table).matches()) {
            throw invalid(
                    "table",
                    "INVALID_NAME",
                    "'%s' can't be a reporting table's name; use up to 100 lower-case letters, digits and '_', with no digit first and no __t, __ct or __csv last"
                            .formatted(table));
        }
        key = listOf(key);
        if (key.stream()
                        .map(column -> column.toLowerCase(Locale.ROOT))
                        .distinct()
                        .count()
                < key.size()) {
            throw invalid("key", "DUPLICATE_COLUMN", "The key names a column twice; name each once");
        }
        enabled = requireNonNullElse(enabled, true);
    }

    /** Whether some job will merge, given whether a job may see only a part of the dataset's rows. */
    public boolean mayMerge(boolean partial) {
        return mode == LoadMode.MERGE || (mode == null && partial);
    }

    public String missingKeyAdvice() {
        return "Dataset '%s' is merged into table '%s', and no key is known for it; give the load a 'key', or 'mode: append' to add every row, or 'mode: replace' to keep only each job's own"
                .formatted(dataset, table);
    }

    /** Why a step's output can't be loaded when it comes from an unmasked extract. */
    public String unmaskedAdvice(String extract) {
        return "Steps made '%s' from '%s', which is not masked. If that has opt-outs, the table can't be masked for readers and the load fails. Load the extract as it is, or remove 'maskOptOuts: false'"
                .formatted(dataset, extract);
    }
}
