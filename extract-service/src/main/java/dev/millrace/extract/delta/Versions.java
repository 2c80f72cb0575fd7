package dev.millrace.extract.delta;

import dev.millrace.extract.database.SourceColumn;
import dev.millrace.extract.database.SourceTable;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.extract.Delta;
import java.util.List;

/**
 * What tells one version of a row from another.
 *
 * @param fingerprint of all that decides which rows and values are delivered, but for columns that the table gains
 * @param columns those that are delivered
 * @param key tells rows apart that agree in all of those
 */
public record Versions(
        SourceTable table, Delta delta, String fingerprint, List<Column> columns, List<SourceColumn> key) {}
