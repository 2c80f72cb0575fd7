package dev.millrace.reporting.connection;

import dev.millrace.reporting.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.postgresql.PGConnection;

/** Looks a session up in {@code pg_stat_activity}, where every login sees its own. */
final class PostgresWitness implements Witness {
    private static final String SESSIONS = """
            SELECT pid, wait_event_type IS NOT DISTINCT FROM 'Client', pid = pg_backend_pid(), pg_is_in_recovery()
            FROM pg_stat_activity WHERE usename = session_user AND datname = current_database()""";

    /** A younger session has only been given the same number. */
    private static final String END = """
            SELECT pg_terminate_backend(pid) FROM pg_stat_activity
            WHERE pid = ? AND usename = session_user AND wait_event_type = 'Client'
              AND backend_start < now() - (? - 1000) * interval '1 millisecond'""";

    private final int pid;
    private final long began = System.nanoTime();

    private record Session(int pid, boolean waiting, boolean own, boolean standby) {}

    PostgresWitness(Connection watched) throws SQLException {

        pid = pidOf(watched);
    }

    @Override
    public Report ask(Connection connection) throws SQLException {
        List<Session> sessions = Jdbc.query(
                connection,
                SESSIONS,
                row -> new Session(row.getInt(1), row.getBoolean(2), row.getBoolean(3), row.getBoolean(4)));
        Session own = sessions.stream().filter(Session::own).findAny().orElse(null);
        if (own == null) {
            return Report.WORKING;
        }
        // A pooler makes up the numbers that it gives its clients, so any of the login's sessions may be the one.
        boolean pooled = own.pid() != pidOf(connection);
        List<Session> candidates = sessions.stream()
                .filter(session -> pooled ? !session.own() : session.pid() == pid)
                .toList();
        if (candidates.stream().anyMatch(session -> !session.waiting())) {
            return Report.WORKING;
        } else if (!pooled && !candidates.isEmpty()) {
            return Report.WAITING;
        }
        // Several standbys often share one address.
        return own.standby() ? Report.WORKING : Report.MISSING;
    }

    @Override
    public void end(Connection connection) throws SQLException {
        Jdbc.query(
                connection,
                END,
                row -> true,
                pid,
                Duration.ofNanos(System.nanoTime() - began).toMillis());
    }

    private static int pidOf(Connection connection) throws SQLException {
        return connection.unwrap(PGConnection.class).getBackendPID();
    }
}
