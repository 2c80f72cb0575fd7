package dev.millrace.reporting;

import static java.util.stream.Collectors.toMap;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.TableVersion;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** Which version each table's name stands for. */
public final class Catalog {
    /**
     * For how long a reader may go on using a lookup table's version, counted from before it asked for it. Whoever changes a
     * lookup table waits this long before saying so, which spares replicas a query for each lookup.
     */
    public static final Duration LEASE = Duration.ofMillis(25);

    /** Covers a reader that has just learnt of a version, such as a job that is being admitted. */
    private static final Duration GRACE = Duration.ofMinutes(1);

    private static final String LOCK_NOT_AVAILABLE = "55P03";
    private static final String CURRENT =
            "SELECT * FROM catalog.tables JOIN catalog.versions ON id = version_id WHERE ";

    private final Reporting reporting;

    /** A version, with the columns on which it has a unique index. */
    record Keyed(TableVersion version, List<String> key) {}

    Catalog(Reporting reporting) {
        this.reporting = reporting;
    }

    /** The current version of each of these tables that exists, all as of one moment. */
    public Map<String, TableVersion> versions(Collection<String> names) {
        if (names.isEmpty()) {
            return Map.of();
        }
        return reporting
                .call(connection ->
                        Jdbc.query(connection, CURRENT + "name = ANY (?)", Catalog::version, List.copyOf(names)))
                .stream()
                .collect(toMap(TableVersion::name, version -> version));
    }

    public Optional<TableVersion> version(String name) {
        return reporting.call(connection -> current(connection, name)).map(Keyed::version);
    }

    public Optional<TableInfo> describe(String name) {
        return reporting.call(connection -> Jdbc.query(connection, CURRENT + "name = ?", Catalog::info, name)).stream()
                .findFirst();
    }

    /** The tables of one kind in name order, starting behind the name {@code after}. */
    public List<TableInfo> list(TableKind kind, String after, int limit) {
        String sql = CURRENT + "coalesce(substring(name FROM '__c?t$'), '') = ? AND name > ? ORDER BY name LIMIT ?";
        return reporting.call(connection -> Jdbc.query(connection, sql, Catalog::info, kind.suffix(), after, limit));
    }

    /** The highest admission number that has written a table. */
    public long lastAdmission() {
        return reporting
                .call(connection -> Jdbc.query(
                        connection, "SELECT coalesce(max(admission), 0) FROM catalog.tables", row -> row.getLong(1)))
                .get(0);
    }

    /** Says whether there was such a table. Jobs that were admitted with it can still read it. */
    public boolean delete(String name) {
        boolean deleted = reporting
                        .call(connection -> change(
                                connection,
                                "UPDATE catalog.tables SET version_id = NULL WHERE name = ? AND version_id IS NOT NULL",
                                name))
                        .orElseThrow(() -> new Failure(
                                CommonError.CONFLICT,
                                "A job is writing table '%s'; delete it once that job has ended".formatted(name)))
                > 0;
        outwaitLease(List.of(name));
        return deleted;
    }

    /** Drops the versions that have been out of date for a minute and that no job is bound to. Call it regularly. */
    public void dropUnused(Set<Long> idsInUse) {
        dropUnused(idsInUse, GRACE);
    }

    void dropUnused(Set<Long> idsInUse, Duration grace) {
        reporting.call(connection -> {
            Jdbc.update(connection, """
                    UPDATE catalog.versions SET retired_at = now()
                    WHERE retired_at IS NULL AND NOT EXISTS (SELECT FROM catalog.tables WHERE version_id = id)""");
            List<Long> retired = Jdbc.query(
                    connection,
                    "SELECT id FROM catalog.versions WHERE retired_at <= now() - make_interval(secs => ?)",
                    row -> row.getLong(1),
                    grace.toSeconds());
            for (long id : retired) {
                if (!idsInUse.contains(id)) {
                    // A crashed worker may have left a view on the table. One that is being read waits for the next
                    // round.
                    change(
                            connection,
                            "DROP TABLE IF EXISTS %s CASCADE; DELETE FROM catalog.versions WHERE id = ?"
                                    .formatted(TableSql.table(id)),
                            id);
                }
            }
            return retired;
        });
    }

    /** Runs a transaction and gives its row count, or nothing if it would have had to wait for another. */
    private static OptionalLong change(Connection connection, String sql, Object value) throws SQLException {
        connection.setAutoCommit(false);
        try {
            Jdbc.update(connection, "SET LOCAL lock_timeout = '1s'");
            long rows = Jdbc.update(connection, sql, value);
            connection.commit();
            return OptionalLong.of(rows);
        } catch (SQLException e) {
            if (!Jdbc.hasState(e, LOCK_NOT_AVAILABLE)) {
                throw e;
            }
            connection.rollback();
            return OptionalLong.empty();
        }
    }

    static void outwaitLease(Collection<String> changed) {
        if (changed.stream().anyMatch(name -> TableKind.of(name) == TableKind.LOOKUP)) {
            long end = System.nanoTime() + LEASE.toNanos();
            for (long left = LEASE.toNanos(); left > 0; left = end - System.nanoTime()) {
                LockSupport.parkNanos(left);
            }
        }
    }

    static Optional<Keyed> current(Connection connection, String name) throws SQLException {
        return Jdbc.query(
                        connection,
                        CURRENT + "name = ?",
                        row -> new Keyed(version(row), texts(row, "key_columns")),
                        name)
                .stream()
                .findFirst();
    }

    private static TableVersion version(ResultSet row) throws SQLException {
        return new TableVersion(
                row.getString("name"),
                row.getLong("id"),
                columns(row),
                row.getLong("row_count"),
                row.getLong("byte_count"),
                row.getArray("kept_when_masked") == null ? null : texts(row, "kept_when_masked"),
                row.getLong("admission"));
    }

    private static TableInfo info(ResultSet row) throws SQLException {
        return new TableInfo(
                row.getString("name"),
                row.getString("description"),
                columns(row),
                texts(row, "key_columns"),
                row.getLong("row_count"),
                row.getLong("byte_count"),
                row.getObject("created_at", OffsetDateTime.class).toInstant(),
                row.getObject("modified_at", OffsetDateTime.class).toInstant(),
                row.getString("subscription"),
                row.getString("job_id"),
                row.getString("query"));
    }

    private static List<Column> columns(ResultSet row) throws SQLException {
        List<String> names = texts(row, "column_names");
        List<String> types = texts(row, "column_types");
        return IntStream.range(0, names.size())
                .mapToObj(index -> new Column(names.get(index), types.get(index)))
                .toList();
    }

    private static List<String> texts(ResultSet row, String column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }
}
