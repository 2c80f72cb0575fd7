package dev.millrace.extract.database;

import static java.util.stream.Collectors.joining;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Inspection;
import java.util.List;
import java.util.Optional;

/**
 * A table or a view, as the source describes it.
 *
 * @param sql its quoted name, with the schema
 * @param inDefaultSchema whether its name alone finds it
 * @param lockable whether the login can lock it, and name its rows by their place
 * @param bytes an estimate of its size; 0 if there is none
 * @param hidesRows whether row-level security holds for the login, here or in a table behind this view
 */
public record SourceTable(
        String schema,
        String name,
        String sql,
        boolean inDefaultSchema,
        Form form,
        boolean lockable,
        long bytes,
        boolean hidesRows,
        List<SourceColumn> columns,
        List<String> primaryKey) {

    public enum Form {
        /** Holds its own rows, and no others. */
        TABLE,
        /** Is evaluated when it is read. */
        VIEW,
        /** A table with a column that is worked out when it is read, in the session's time zone. */
        COMPUTING,
        /** A version of a reporting table, of which the source's catalog knows nothing. */
        REPORTING,
        /** A partitioned or a foreign table, or a materialized view. */
        OTHER
    }

    /** Whether its values may depend on the session's time zone. */
    public boolean needsSourceZone() {
        return form == Form.VIEW || form == Form.COMPUTING;
    }

    /** The column of that name, in any letter case. */
    public Optional<SourceColumn> find(String column) {
        return columns.stream()
                .filter(each -> each.name().equals(column))
                .findFirst()
                .or(() -> columns.stream()
                        .filter(each -> each.name().equalsIgnoreCase(column))
                        .findFirst());
    }

    /** @param option where the user has named the column */
    public SourceColumn column(String column, String option) {
        return find(column)
                .orElseThrow(() -> new Failure(
                        CommonError.UNKNOWN_COLUMN,
                        "'%s' names the column '%s', which table '%s' does not have; choose one of %s"
                                .formatted(
                                        option,
                                        column,
                                        name,
                                        columns.stream().map(SourceColumn::name).collect(joining(", ")))));
    }

    public Inspection.SourceTable listed() {
        return new Inspection.SourceTable(
                schema, name, columns.stream().map(SourceColumn::column).toList(), primaryKey);
    }
}
