package dev.millrace.reporting.sandbox;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.TableVersion;
import dev.millrace.reporting.ColumnTypes;
import dev.millrace.reporting.Jdbc;
import dev.millrace.reporting.Reporting;
import dev.millrace.reporting.TableSql;
import dev.millrace.sql.PhysicalNames;
import dev.millrace.sql.SqlDialect;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.SequenceInputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/**
 * A place in the reporting database for users' SQL: a login with no rights but to read what is put in its schema.
 * Tables and columns there have {@link PhysicalNames}.
 */
public final class Sandbox implements AutoCloseable {
    private static final int BLOCK_BYTES = 128 * 1024;
    private static final int SMALL_BYTES = 1 << 20;
    private static final String ROW_TOO_LONG = "54000";
    private static final String READ_ONLY = "25006";

    private final Reporting reporting;
    private final Slot slot;
    private final Consumer<Slot> release;
    private final MemoryGauge memory;
    private final DiskGauge disk;
    private volatile boolean aborted;

    Sandbox(Reporting reporting, Slot slot, Executor background, Consumer<Slot> release) {
        this.memory = new MemoryGauge(slot, background);
        this.disk = new DiskGauge(slot, background);
        this.reporting = reporting;
        this.slot = slot;
        this.release = release;
    }

    /** Shows a table's version in place, under its own name. */
    public void expose(TableVersion version, boolean masked) throws SQLException {
        String columns = PhysicalNames.ofColumns(version.columnNames()).stream()
                .map(SqlDialect.POSTGRES::identifier)
                .collect(Collectors.joining(", "));
        create("CREATE VIEW %1$s (%2$s) AS %3$s; GRANT SELECT ON %1$s TO %4$s"
                .formatted(qualified(version.name()), columns, TableSql.select(version, masked), slot.role()));
    }

    /** Makes a table of a dataset's bytes. Several threads may each load one. */
    public void load(String name, List<Column> columns, InputStream rows) throws SQLException, IOException {
        byte[] start = rows.readNBytes(SMALL_BYTES);
        if (start.length < SMALL_BYTES) {
            try {
                // Making and dropping the side table for long values is most of the cost of a small input.
                load(name, columns, " STORAGE PLAIN", new ByteArrayInputStream(start));
                return;
            } catch (SQLException e) {
                if (!ROW_TOO_LONG.equals(e.getSQLState())) {
                    throw e;
                }
            }
        }
        load(name, columns, "", new SequenceInputStream(new ByteArrayInputStream(start), rows));
    }

    private void load(String name, List<Column> columns, String storage, InputStream rows)
            throws SQLException, IOException {
        String table = qualified(name);
        try (Connection loader = reporting.connection()) {
            try {
                String definitions = definitions(loader, columns, storage);
                loader.setAutoCommit(false);
                // A small sample tells the planner enough, and a full one would take longer than most loads.
                Slot.execute(loader, """
                        SET LOCAL synchronous_commit = off; SET LOCAL default_statistics_target = 10;
                        CREATE UNLOGGED TABLE %1$s (%2$s) WITH (autovacuum_enabled = false); GRANT SELECT ON %1$s TO %3$s""".formatted(table, definitions, slot.role()));
                copy(rows, Jdbc.copyApi(loader).copyIn("COPY " + table + " FROM STDIN (FORMAT csv, FREEZE)"));
                Slot.execute(loader, "ANALYZE " + table + "; COMMIT");
            } catch (SQLException e) {
                throw unlessReadOnly(e);
            } finally {
                Jdbc.rollBack(loader);
            }
        }
    }

    /** @param definition what follows CREATE FUNCTION. The function runs with the rights of its caller */
    public void defineFunction(String definition) throws SQLException {
        create("CREATE FUNCTION %s.%s".formatted(slot.schema(), definition));
    }

    /** The login's connection. It is read-only, not in auto-commit mode, and spells values as they are published. */
    public Connection reader() {
        return slot.reader();
    }

    /**
     * The bytes that the largest of the login's server processes held at about the time of the call before, or 0 if the
     * server does not tell. It never waits for the server.
     */
    public long memoryInUse() {
        return memory.latest();
    }

    /** In the same way, whether the login spills while the server's disk has fewer free bytes than that. */
    public boolean fillsDisk(long reserve) {
        return disk.fillsDisk(reserve);
    }

    /** Ends whatever runs here. Any thread may call it. */
    public void abort() {
        aborted = true;
        try {
            try {
                slot.reader().unwrap(PGConnection.class).cancelQuery();
            } finally {
                // A cancellation between two statements is lost, but the server also notices a closed socket.
                slot.reader().abort(Runnable::run);
            }
        } catch (SQLException alreadyClosed) {
            return;
        }
    }

    @Override
    public void close() {
        release.accept(slot);
    }

    private void create(String sql) throws SQLException {
        try {
            Slot.execute(slot.owner(), sql);
        } catch (SQLException e) {
            throw unlessReadOnly(e);
        }
    }

    /** For the reader, this state means a query that tries to write. For the owner it means a failover. */
    private static SQLException unlessReadOnly(SQLException e) {
        if (READ_ONLY.equals(e.getSQLState())) {
            throw Jdbc.failure(e);
        }
        return e;
    }

    private void copy(InputStream rows, CopyIn copy) throws SQLException, IOException {
        try {
            byte[] block = new byte[BLOCK_BYTES];
            for (int length = rows.read(block); length >= 0; length = rows.read(block)) {
                if (aborted || Thread.currentThread().isInterrupted()) {
                    throw new InterruptedIOException("The load was stopped");
                }
                copy.writeToCopy(block, 0, length);
            }
            copy.endCopy();
        } finally {
            if (copy.isActive()) {
                copy.cancelCopy();
            }
        }
    }

    private static String definitions(Connection connection, List<Column> columns, String storage) throws SQLException {
        List<String> names =
                PhysicalNames.ofColumns(columns.stream().map(Column::name).toList());
        List<Column> resolved = ColumnTypes.resolve(connection, columns);
        StringJoiner definitions = new StringJoiner(", ");
        for (int index = 0; index < names.size(); index++) {
            String type = resolved.get(index).type();
            definitions.add(
                    SqlDialect.POSTGRES.identifier(names.get(index)) + " " + ColumnTypes.declared(type, storage));
        }
        return definitions.toString();
    }

    private String qualified(String name) {
        return slot.schema() + "." + SqlDialect.POSTGRES.identifier(PhysicalNames.of(name));
    }
}
