package dev.millrace.reporting;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.TableReport;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.JobContext;
import dev.millrace.model.stage.Purpose;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.store.Datasets;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.util.PSQLException;

/**
 * The one way to change tables: a job writes some, and they all show at the commit or not at all. Readers never wait for it.
 *
 * <p>A write is fenced by its job's admission number and its ordinal within the job. One that has been committed before does
 * nothing, and one whose table a later job has written is refused.
 */
public final class TableTransaction implements AutoCloseable {
    /** Admission gives a table to one job at a time, so an earlier holder of its lock is a worker that has lost its lease. */
    private static final String END_EARLIER_WRITERS = """
            SELECT pg_terminate_backend(a.pid)
            FROM catalog.tables t JOIN pg_stat_activity a ON a.backend_xid = t.xmax
            WHERE t.name = ANY (?) AND CAST(substring(a.application_name FROM '^millrace write ([0-9]+)$') AS bigint) <= ?""";

    private static final String MOVE_POINTER = """
            UPDATE catalog.tables
            SET version_id = ?, admission = ?, ordinal = ?, subscription = ?, job_id = ?, query = ?,
                description = coalesce(?, CASE WHEN version_id IS NOT NULL THEN description END),
                created_at = CASE WHEN version_id IS NULL THEN statement_timestamp() ELSE created_at END,
                modified_at = statement_timestamp()
            WHERE name = ?""";

    private final Connection connection;
    private final Datasets datasets;
    private final StageRequest request;
    private final List<String> tables;

    private record Fence(long admission, int ordinal, String jobId) {}

    private TableTransaction(Connection connection, Datasets datasets, StageRequest request, List<String> tables) {
        this.connection = connection;
        this.datasets = datasets;
        this.request = request;
        this.tables = tables;
    }

    /** Starts a transaction that holds these tables against other writers. */
    public static TableTransaction begin(
            Reporting reporting, Datasets datasets, StageRequest request, List<String> tables) {
        try {
            TableTransaction transaction = new TableTransaction(reporting.connection(), datasets, request, tables);
            try {
                transaction.lock();
                return transaction;
            } catch (SQLException e) {
                transaction.close();
                throw e;
            }
        } catch (SQLException e) {
            throw Jdbc.failure(e);
        }
    }

    private void lock() throws SQLException {
        long admission = request.job().admission();
        Jdbc.query(connection, END_EARLIER_WRITERS, row -> row.getBoolean(1), tables, admission);
        Jdbc.update(connection, """
                INSERT INTO catalog.tables (name) SELECT unnest(?::text[]) EXCEPT SELECT name FROM catalog.tables
                ON CONFLICT DO NOTHING""", tables);
        connection.setAutoCommit(false);
        Jdbc.update(connection, "SET LOCAL application_name = 'millrace write %s'".formatted(admission));
        Jdbc.query(
                connection,
                "SELECT name FROM catalog.tables WHERE name = ANY (?) ORDER BY name FOR UPDATE",
                row -> row.getString(1),
                tables);
    }

    /** Makes every check and does all the work, unseen as yet. After a failure, only {@link #close} is left. */
    public TableReport write(int ordinal, TableWrite write, Execution execution) {
        LookupLimits.check(
                write.table(), write.dataset().rows(), write.dataset().bytes());
        try (var cancel = execution.onCancel(connection.unwrap(PGConnection.class)::cancelQuery)) {
            Long before = null;
            if (isNew(write.table(), ordinal)) {
                before = rows(write.table());
                long version = new VersionWriter(connection, datasets, write, execution).write();
                JobContext job = request.job();
                String subscription = request.plan().purpose() == Purpose.UPLOAD
                        ? null
                        : request.plan().subscription().name();
                Jdbc.update(
                        connection,
                        MOVE_POINTER,
                        version,
                        job.admission(),
                        ordinal,
                        subscription,
                        job.id(),
                        write.query(),
                        write.description(),
                        write.table());
            }
            return new TableReport(write.table(), rows(write.table()), write.effect(), before);
        } catch (SQLException e) {
            execution.checkActive();
            throw explain(e, write.table());
        } catch (IOException e) {
            throw Failure.of(e);
        }
    }

    private long rows(String table) throws SQLException {
        return Catalog.current(connection, table)
                .map(current -> current.version().rows())
                .orElse(0L);
    }

    private boolean isNew(String table, int ordinal) throws SQLException {
        long admission = request.job().admission();
        Fence last = Jdbc.query(
                        connection,
                        "SELECT admission, ordinal, job_id FROM catalog.tables WHERE name = ?",
                        row -> new Fence(row.getLong(1), row.getInt(2), row.getString(3)),
                        table)
                .get(0);
        if (last.admission() > admission) {
            throw new Failure(
                    ReportingError.TABLE_SUPERSEDED,
                    "Table '%s' has been written by a later job, %s, and stays as that left it; start a new job"
                            .formatted(table, last.jobId()));
        }
        return last.admission() < admission || last.ordinal() < ordinal;
    }

    /** PostgreSQL has limits of its own: 1,600 columns, the size of a key, the types that a key may have. */
    private static Failure explain(SQLException e, String table) {
        if ((Jdbc.hasState(e, "54") || Jdbc.hasState(e, "42704"))
                && e instanceof PSQLException server
                && server.getServerErrorMessage() != null) {
            return new Failure(
                    ReportingError.TABLE_REFUSED,
                    "The reporting database can't hold table '%s': %s. Select fewer columns, or choose another key"
                            .formatted(table, server.getServerErrorMessage().getMessage()),
                    e);
        }
        return Jdbc.failure(e);
    }

    /** Once this returns, every reader on every replica gets the new rows. */
    public void commit() {
        try {
            connection.commit();
        } catch (SQLException e) {
            throw Jdbc.failure(e);
        }
        Catalog.outwaitLease(tables);
    }

    /** Takes back whatever has not been committed. */
    @Override
    public void close() {
        try (connection) {
            Jdbc.rollBack(connection);
        } catch (SQLException e) {
            throw Jdbc.failure(e);
        }
    }
}
