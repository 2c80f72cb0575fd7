package dev.millrace.reporting;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.publish.LoadMode;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.OptOuts;
import dev.millrace.store.Datasets;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * Carries out one write within a transaction. A replacement is a new version. A merge or an append changes the current version
 * in place, unless the table's shape changes: altering it would make readers wait, so it is copied to a new version first.
 */
final class VersionWriter {
    private static final String DATASET = "the dataset";

    private final Connection connection;
    private final Datasets datasets;
    private final TableWrite write;
    private final Execution execution;

    private record Version(long id, PhysicalTable table) {}

    VersionWriter(Connection connection, Datasets datasets, TableWrite write, Execution execution) {
        this.connection = connection;
        this.datasets = datasets;
        this.write = write;
        this.execution = execution;
    }

    /** Gives the version that holds the table's rows afterwards. */
    long write() throws SQLException, IOException {
        Shape incoming = incomingShape();
        return write.mode() == LoadMode.REPLACE ? replace(incoming) : add(incoming);
    }

    private long replace(Shape shape) throws SQLException, IOException {
        Version version = newVersion(shape);
        fill(version.table());
        version.table().index(DATASET);
        version.table().analyze();
        return count(version, write.dataset().rows(), write.dataset().bytes());
    }

    private long add(Shape incoming) throws SQLException, IOException {
        Optional<Catalog.Keyed> current = Catalog.current(connection, write.table())
                .filter(kept -> !write.removals().all());
        Shape added = write.mode() == LoadMode.MERGE ? incoming.without(Column.CHANGE) : incoming;
        Shape shape = current.map(table -> Shape.of(table).extendedBy(added)).orElse(added);
        if (write.mode() == LoadMode.MERGE && shape.key().isEmpty()) {
            throw new Failure(
                    ReportingError.MISSING_KEY,
                    "Merging into table '%s' needs a key; give the load a 'key', or 'mode: append'"
                            .formatted(write.table()));
        }
        requireColumns(shape.key());
        if (current.isEmpty()) {
            execution.log("Table '%s' holds only the rows of this job".formatted(write.table()));
            if (added.equals(incoming)) {
                return replace(shape);
            }
        }
        // Row numbers that this connection set aside in an earlier write may lie below those that others have used
        // since.
        Jdbc.update(connection, "DISCARD SEQUENCES");
        Version version = current.isPresent() ? continued(current.get(), shape) : started(shape);
        long gained = addRows(incoming, version.table());

        long rows = current.map(table -> table.version().rows()).orElse(0L);
        long bytes = current.map(table -> table.version().bytes()).orElse(0L)
                + write.dataset().bytes();
        double bytesPerRow = (double) bytes / Math.max(1, rows + write.dataset().rows());
        return count(version, rows + gained, Math.round(bytesPerRow * (double) (rows + gained)));
    }

    /** Gives the number of rows gained. They go by way of a temporary table unless there is nothing to check or to flag. */
    private long addRows(Shape incoming, PhysicalTable table) throws SQLException, IOException {
        Shape shape = table.shape();
        if (shape.key().isEmpty()
                && write.optOuts() == null
                && incoming.columns().stream()
                        .allMatch(column ->
                                column.type().equals(shape.column(column.name()).type()))) {
            table.append(datasets, write.dataset());
            return write.dataset().rows();
        }
        PhysicalTable staged = temporary("staged", incoming.withKey(shape.key()));
        fill(staged);
        execution.checkActive();
        RowMerger merger = new RowMerger(staged, table, write.removals().guard());
        long gained = merger.apply(write.mode());
        for (Dataset considered : write.removals().considered()) {
            PhysicalTable keys = temporary(
                    "considered", new Shape(ColumnTypes.resolve(connection, considered.columns()), List.of(), null));
            keys.fill(datasets, considered);
            keys.analyze();
            gained -= merger.removeLeftOut(keys);
            Jdbc.update(connection, "DROP TABLE " + keys.name());
        }
        Jdbc.update(connection, "DROP TABLE " + staged.name());
        return gained;
    }

    private Version started(Shape shape) throws SQLException {
        Version version = newVersion(shape);
        version.table().index(DATASET);
        return version;
    }

    private Version continued(Catalog.Keyed current, Shape shape) throws SQLException {
        long id = current.version().id();
        Shape old = Shape.of(current);
        if (old.equals(shape)) {
            return new Version(id, new PhysicalTable(connection, TableSql.table(id), write.table(), shape));
        }
        shape.names().stream()
                .skip(old.columns().size())
                .forEach(column -> execution.log("Table '%s' gains the column '%s'".formatted(write.table(), column)));
        Version version = newVersion(shape);
        Jdbc.update(
                connection,
                "INSERT INTO %1$s (opted_out, %2$s) SELECT opted_out, %2$s FROM %3$s ORDER BY row_no"
                        .formatted(version.table().name(), old.stored(old.names()), TableSql.table(id)));
        version.table().index("the table as it stands");
        version.table().analyze();
        return version;
    }

    private Shape incomingShape() throws SQLException {
        requireColumns(write.key());
        List<Column> columns = TableKind.of(write.table()) == TableKind.LOOKUP
                ? write.dataset().columnNames().stream().map(Column::text).toList()
                : ColumnTypes.resolve(connection, write.dataset().columns());
        OptOuts optOuts = write.optOuts();
        return new Shape(columns, List.of(), optOuts == null ? null : optOuts.kept()).withKey(write.key());
    }

    private void requireColumns(List<String> key) {
        for (String column : key) {
            if (write.dataset().indexOf(column) < 0) {
                throw new Failure(
                        CommonError.UNKNOWN_COLUMN,
                        "Table '%s' needs the key column '%s', which the dataset lacks; its columns are %s"
                                .formatted(
                                        write.table(),
                                        column,
                                        String.join(", ", write.dataset().columnNames())));
            }
        }
    }

    private void fill(PhysicalTable table) throws SQLException, IOException {
        table.fill(datasets, write.dataset());
        OptOuts optOuts = write.optOuts();
        if (optOuts != null && optOuts.keys().rows() > 0) {
            flag(table, optOuts.keys());
        }
    }

    private void flag(PhysicalTable table, Dataset optedOut) throws SQLException, IOException {
        List<String> key = optedOut.columnNames();
        requireColumns(key);
        Shape shape = table.shape();
        List<Column> columns = key.stream().map(shape::column).toList();
        PhysicalTable keys = temporary("opt_outs", new Shape(columns, List.of(), null));
        keys.fill(datasets, optedOut);
        keys.analyze();
        Jdbc.update(
                connection,
                "UPDATE %1$s SET opted_out = true WHERE (%2$s) IN (SELECT %3$s FROM %4$s); DROP TABLE %4$s"
                        .formatted(table.name(), shape.stored(key), keys.shape().stored(key), keys.name()));
    }

    private Version newVersion(Shape shape) throws SQLException {
        long id = Jdbc.query(
                        connection,
                        "INSERT INTO catalog.versions (column_names, column_types, key_columns, kept_when_masked) VALUES (?, ?, ?, ?) RETURNING id",
                        row -> row.getLong(1),
                        shape.names(),
                        shape.columns().stream().map(Column::type).toList(),
                        shape.key(),
                        shape.keptWhenMasked())
                .get(0);
        return new Version(id, new PhysicalTable(connection, TableSql.table(id), write.table(), shape).create());
    }

    private PhysicalTable temporary(String name, Shape shape) throws SQLException {
        return new PhysicalTable(connection, "pg_temp." + name, write.table(), shape).create();
    }

    private long count(Version version, long rows, long bytes) throws SQLException {
        Jdbc.update(
                connection,
                "UPDATE catalog.versions SET row_count = ?, byte_count = ? WHERE id = ?",
                rows,
                bytes,
                version.id());
        return version.id();
    }
}
