package dev.millrace.extract.database.dialect;

import static java.util.stream.Collectors.toSet;

import dev.millrace.extract.database.Session;
import dev.millrace.extract.database.SourceColumn;
import dev.millrace.extract.database.SourceTable;
import dev.millrace.extract.database.Writers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.postgresql.PGConnection;

/** Lists those who may yet write a row with an old cursor value, from columns that any login can read. */
final class PostgresWriters {
    /** Of {@code pg_stat_activity a}: a user's session in this database. */
    private static final String IS_USERS =
            "a.usesysid IS NOT NULL AND a.datname IS NOT DISTINCT FROM current_database()";

    /**
     * Behind a pooler the sessions of extracts serve writers too, and a writer that gives no name keeps the extract's. So
     * there, no session is known to be harmless.
     */
    private static final String IS_NO_EXTRACT =
            "a.pid <> pg_backend_pid() AND (a.application_name, a.usename) IS DISTINCT FROM ('%s', session_user)"
                    .formatted(PostgresDialect.APPLICATION);

    /**
     * Locks show a transaction from its start, when it has no transaction id yet but already has its now(). Those with no
     * process are prepared, and get new names when the server restarts. Number 0 is an idle session's advisory lock.
     */
    private static final String TRANSACTIONS = """
            SELECT CASE WHEN l.pid IS NULL THEN '%2$s' ELSE l.virtualtransaction END FROM pg_locks l
            WHERE l.mode <> 'SIReadLock' AND (l.pid IS NULL OR l.virtualtransaction NOT LIKE '%%/0')
            AND NOT EXISTS (SELECT FROM pg_stat_activity a WHERE a.pid = l.pid AND NOT (a.pid <> pg_backend_pid() AND %1$s))""";

    /**
     * Each transaction of a script that came in one message has the message's arrival as its now(). A login that may not see
     * when that was must take a session for the same script for as long as it finds it in some transaction.
     */
    private static final String SCRIPTS = """
            SELECT a.pid || '@' || extract(epoch FROM arrival)
            FROM pg_stat_activity a, unnest(ARRAY[a.xact_start, CASE WHEN a.state = 'active' THEN a.query_start END]) arrival
            WHERE arrival IS NOT NULL AND a.pid <> pg_backend_pid() AND %1$s
            UNION SELECT a.pid::text FROM pg_stat_activity a JOIN pg_locks l ON l.pid = a.pid AND l.locktype = 'virtualxid'
            WHERE coalesce(a.state, 'disabled') = 'disabled' AND a.pid <> pg_backend_pid() AND %1$s""";

    /** Between two of its transactions a script holds no lock, for a moment. */
    private static final int LOOKS_FOR_SCRIPTS = 3;

    /** A session keeps the numbers that it has cached until it ends. */
    private static final String SESSIONS = "SELECT 'session ' || a.pid FROM pg_stat_activity a WHERE %1$s";

    private PostgresWriters() {}

    static Writers of(Session session, SourceTable table, SourceColumn cursor) {
        if (table.form() == SourceTable.Form.REPORTING) {
            return new Writers(Writers.Sight.COPY, Set::of, null);
        }
        PostgresLineage.Origin origin = PostgresLineage.originOf(session, table, cursor);
        // A standby does not know the primary's transactions.
        if (!session.column("SELECT 1 WHERE pg_is_in_recovery()").isEmpty()) {
            return new Writers(Writers.Sight.COPY, Set::of, origin.storage());
        }
        List<String> looks = new ArrayList<>(List.of(TRANSACTIONS));
        if (origin.cached()) {
            looks.add(SESSIONS);
        } else if (origin.storage() == null) {
            looks.addAll(Collections.nCopies(LOOKS_FOR_SCRIPTS, SCRIPTS));
        }
        // At the login, a pooler names a process that it has made up.
        String mayWrite = "%s AND (pg_backend_pid() <> %s OR %s)"
                .formatted(IS_USERS, session.unwrap(PGConnection.class).getBackendPID(), IS_NO_EXTRACT);
        return new Writers(
                origin.copied() ? Writers.Sight.COPY : Writers.Sight.ALL,
                () -> looks.stream()
                        .flatMap(look -> session.column(look.formatted(mayWrite, Writers.UNNAMED)).stream())
                        .collect(toSet()),
                origin.storage());
    }
}
