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

    /** Such a session that serves no extract now. */
    private static final String MAY_WRITE = """
            (a.pid <> pg_backend_pid() AND %s
                AND (a.application_name, a.usename) IS DISTINCT FROM ('%s', session_user))""".formatted(IS_USERS, PostgresDialect.APPLICATION);

    /**
     * Locks show a transaction from its start, when it has no transaction id yet but already has its now(). Those with no
     * process are prepared, and get new names when the server restarts. Number 0 is an idle session's advisory lock.
     */
    private static final String TRANSACTIONS = """
            SELECT CASE WHEN l.pid IS NULL THEN '%s' ELSE l.virtualtransaction END FROM pg_locks l
            WHERE l.mode <> 'SIReadLock' AND (l.pid IS NULL OR l.virtualtransaction NOT LIKE '%%/0')
            AND NOT EXISTS (SELECT FROM pg_stat_activity a WHERE a.pid = l.pid AND NOT %s)""".formatted(Writers.UNNAMED, MAY_WRITE);

    /**
     * Each transaction of a script that came in one message has the message's arrival as its now(). A login that may not see
     * when that was must take a session for the same script for as long as it finds it in some transaction.
     */
    private static final String SCRIPTS = """
            SELECT a.pid || '@' || extract(epoch FROM arrival)
            FROM pg_stat_activity a, unnest(ARRAY[a.xact_start, CASE WHEN a.state = 'active' THEN a.query_start END]) arrival
            WHERE arrival IS NOT NULL AND %1$s
            UNION SELECT a.pid::text FROM pg_stat_activity a JOIN pg_locks l ON l.pid = a.pid AND l.locktype = 'virtualxid'
            WHERE coalesce(a.state, 'disabled') = 'disabled' AND %1$s""".formatted(MAY_WRITE);

    /** Between two of its transactions a script holds no lock, for a moment. */
    private static final int LOOKS_FOR_SCRIPTS = 3;

    /**
     * A session keeps the numbers that it has cached until it ends. Behind a pooler, which names another process at the
     * login than the one that answers, the sessions of extracts serve writers too.
     */
    private static final String SESSIONS =
            "SELECT 'session ' || a.pid FROM pg_stat_activity a WHERE %s OR (%s AND pg_backend_pid() <> %s)";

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
            looks.add(SESSIONS.formatted(
                    MAY_WRITE, IS_USERS, session.unwrap(PGConnection.class).getBackendPID()));
        } else if (origin.storage() == null) {
            looks.addAll(Collections.nCopies(LOOKS_FOR_SCRIPTS, SCRIPTS));
        }
        return new Writers(
                origin.copied() ? Writers.Sight.COPY : Writers.Sight.ALL,
                () -> looks.stream()
                        .flatMap(look -> session.column(look).stream())
                        .collect(toSet()),
                origin.storage());
    }
}
