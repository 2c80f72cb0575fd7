package dev.millrace.extract.database.dialect;

import dev.millrace.extract.database.Session;
import dev.millrace.extract.database.SourceError;
import dev.millrace.extract.database.Writers;
import dev.millrace.model.failure.Failure;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/**
 * Lists the sessions that run a statement or are in a transaction. With the PROCESS right a login sees all of them, and else
 * only its own user's statements. The lists are no exact picture, so they add to {@code lookBack} and do not replace it.
 */
final class MysqlWriters {
    /** A statement that waits for a table's lock has its NOW(), but no transaction yet. */
    private static final String STATEMENTS = """
            SELECT id FROM information_schema.processlist
            WHERE command IN ('Query', 'Execute') AND info NOT LIKE 'SELECT%'""";

    /** One with no session is prepared. */
    private static final String TRANSACTIONS = """
            SELECT IF(trx_mysql_thread_id = 0, '%s', CAST(trx_mysql_thread_id AS CHAR)) FROM information_schema.innodb_trx
            WHERE trx_is_read_only = 0 AND (trx_mysql_thread_id <> 0 OR trx_rows_modified > 0)""".formatted(Writers.UNNAMED);

    /** InnoDB shows its last list again unless nobody has read it for 100 ms. */
    private static final Duration UNTIL_FRESH = Duration.ofMillis(110);

    private MysqlWriters() {}

    static Set<String> open(Session session) {
        Set<String> open = new HashSet<>(session.column(STATEMENTS));
        try {
            session.column(TRANSACTIONS);
        } catch (Failure failure) {
            if (failure.code() != SourceError.SOURCE_ACCESS_DENIED) {
                throw failure;
            }
            return open;
        }
        LockSupport.parkNanos(UNTIL_FRESH.toNanos());
        open.addAll(session.column(TRANSACTIONS));
        return open;
    }
}
