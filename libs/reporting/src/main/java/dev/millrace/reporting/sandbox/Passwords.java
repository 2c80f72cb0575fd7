package dev.millrace.reporting.sandbox;

import dev.millrace.reporting.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.PGConnection;

/** Sets a login's password, so that it stays out of the server's log. */
final class Passwords {
    /** An error or a warning of the inner statement would be logged with its text. MD5 brings a warning. */
    private static final String SET_PLAIN = """
            DO $$ BEGIN
              SET LOCAL password_encryption = 'scram-sha-256';
              EXECUTE format('ALTER ROLE %I PASSWORD %L', current_setting('millrace.role'), current_setting('millrace.password'));
            EXCEPTION WHEN OTHERS OR query_canceled THEN RAISE USING ERRCODE = SQLSTATE, MESSAGE = SQLERRM;
            END $$""";

    private Passwords() {}

    /** Sends its hash. A server that takes none, as Neon's, gets the password itself as a bound value, which is in no statement. */
    static void set(Connection owner, String role, String password) throws SQLException {
        try {
            owner.unwrap(PGConnection.class).alterUserPassword(role, password.toCharArray(), null);
        } catch (SQLException hashRefused) {
            owner.setAutoCommit(false);
            try {
                Jdbc.query(
                        owner,
                        "SELECT set_config('millrace.role', ?, true) || set_config('millrace.password', ?, true) IS NULL",
                        row -> true,
                        role,
                        password);
                Slot.execute(owner, SET_PLAIN);
                owner.commit();
            } finally {
                Jdbc.rollBack(owner);
            }
            owner.setAutoCommit(true);
        }
    }
}
