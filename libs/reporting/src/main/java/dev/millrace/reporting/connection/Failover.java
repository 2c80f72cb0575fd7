package dev.millrace.reporting.connection;

import io.agroal.api.AgroalDataSource;
import io.agroal.api.AgroalPoolInterceptor;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.postgresql.PGConnection;

/**
 * Empties a pool when a connection comes back that can't write. A session stays on its server, and keeps the settings
 * of its login, long after the address has come to lead to a primary again.
 */
public final class Failover implements AgroalPoolInterceptor {
    private final AgroalDataSource pool;

    private Failover(AgroalDataSource pool) {
        this.pool = pool;
    }

    public static AgroalDataSource follow(AgroalDataSource pool) {
        pool.setPoolInterceptors(List.of(new Failover(pool)));
        return pool;
    }

    @Override
    public void onConnectionReturn(Connection connection) {
        if (!canWrite(connection)) {
            pool.flush(AgroalDataSource.FlushMode.GRACEFUL);
        }
    }

    /** The server announces both settings, so this sends nothing. What broke one connection has likely broken all. */
    private static boolean canWrite(Connection connection) {
        try {
            PGConnection session = connection.unwrap(PGConnection.class);
            return !((Connection) session).isClosed()
                    && Stream.of("in_hot_standby", "default_transaction_read_only")
                            .noneMatch(setting -> "on".equals(session.getParameterStatus(setting)));
        } catch (SQLException closed) {
            return false;
        }
    }
}
