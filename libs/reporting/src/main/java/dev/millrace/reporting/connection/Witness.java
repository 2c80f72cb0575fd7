package dev.millrace.reporting.connection;

import java.sql.Connection;
import java.sql.SQLException;

/** Asks a database server, over a new connection, about a session whose own connection has gone quiet. */
public interface Witness {
    enum Report {
        /** The server works on the session's statement, or may do so for all that it tells. */
        WORKING,
        /** The server waits for the client, which waits for the server. */
        WAITING,
        /** The server has no such session, or gives no answer. */
        MISSING
    }

    Report ask(Connection connection) throws SQLException;

    /** Ends the session at the server, which may hold locks that the next attempt needs. */
    void end(Connection connection) throws SQLException;
}
