package dev.millrace.reporting;

import dev.millrace.model.dataset.Dataset;
import java.util.List;

/**
 * Which rows a merge removes, beyond those whose key has {@code _change = 'delete'}, and which of those it spares.
 *
 * @param all whether the table's rows all go first
 * @param guard a delete counts only for a row that agrees with it in these columns too
 * @param considered keys of changed rows; a row with one of them goes
 *     unless the dataset has it
 */
public record Removals(boolean all, List<String> guard, List<Dataset> considered) {
    public static final Removals MARKED = new Removals(false, List.of(), List.of());
    public static final Removals ALL = new Removals(true, List.of(), List.of());
}
