package dev.millrace.extract.database.dialect;

import dev.millrace.reporting.Jdbc;
import dev.millrace.reporting.connection.Witness;
import java.sql.Connection;
import java.sql.SQLException;

/** Looks a session up in the process list, where every login sees its own. */
final class MysqlWitness implements Witness {
    private static final String SESSION = """
            SELECT CONNECTION_ID(), @@read_only,
              (SELECT command = 'Sleep' OR coalesce(state, '') IN ('Writing to net', 'Sending to client')
               FROM information_schema.processlist WHERE id = ?)""";

    private final long id;

    MysqlWitness(Connection watched) throws SQLException {

        id = idOf(watched);
    }

    @Override
    public Report ask(Connection connection) throws SQLException {
        long ownId = idOf(connection);
        return Jdbc.query(
                        connection,
                        SESSION,
                        row -> {
                            // A proxy makes up the numbers that it gives its clients.
                            if (row.getLong(1) != ownId) {
                                return Report.WORKING;
                            } else if (row.getObject(3) != null) {
                                return row.getBoolean(3) ? Report.WAITING : Report.WORKING;
                            }
                            // Several replicas often share one address.
                            return row.getBoolean(2) ? Report.WORKING : Report.MISSING;
                        },
                        id)
                .get(0);
    }

    @Override
    public void end(Connection connection) throws SQLException {
        Jdbc.update(connection, "KILL " + id);
    }

    private static long idOf(Connection connection) throws SQLException {
        return connection.unwrap(org.mariadb.jdbc.Connection.class).getThreadId();
    }
}
