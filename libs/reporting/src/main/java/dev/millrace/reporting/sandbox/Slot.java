package dev.millrace.reporting.sandbox;

import dev.millrace.reporting.Jdbc;
import dev.millrace.reporting.Reporting;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A numbered login and its schema, held through an advisory lock for as long as the owner's connection lives. Whoever
 * takes the number next changes the password and clears away what a crashed holder left.
 */
record Slot(Connection owner, Connection reader, String role, String schema, boolean showsMemory) {
    private static final System.Logger LOG = System.getLogger(Slot.class.getName());
    /** The first half of every slot's lock. The second is the slot's number, or 0 while one is being set up. */
    private static final int LOCKS = 0x53616E64;

    static Slot take(Reporting reporting, SandboxLimits limits) throws SQLException {
        Connection owner = reporting.connectAlone();
        Connection reader = null;
        try {
            int number = 1;
            while (!first(owner, "SELECT pg_try_advisory_lock(%d, %d)".formatted(LOCKS, number))
                    .equals("t")) {
                number++;
            }
            // Logins belong to the server, which may hold several installations.
            String role = "millrace_sandbox_%s_%s"
                    .formatted(first(owner, "SELECT oid FROM pg_database WHERE datname = current_database()"), number);
            String password = UUID.randomUUID().toString();
            prepareLogin(owner, role, password, limits);
            reader = reporting.connectAs(role, password);
            execute(
                    reader,
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = current_user AND pid <> pg_backend_pid()");
            String prefix = "sandbox_" + number + "_";
            for (String stale : Jdbc.query(
                    owner,
                    "SELECT nspname FROM pg_namespace WHERE starts_with(nspname, ?)",
                    row -> row.getString(1),
                    prefix)) {
                execute(owner, "DROP SCHEMA " + stale + " CASCADE");
            }
            // A holder that has lost its lock unawares then finds no schema to write to.
            Slot slot = new Slot(
                    owner,
                    reader,
                    role,
                    prefix + UUID.randomUUID().toString().substring(0, 8),
                    MemoryGauge.works(owner, role));
            slot.reset(limits);
            return slot;
        } catch (SQLException e) {
            close(reader);
            close(owner);
            throw e;
        }
    }

    private static void prepareLogin(Connection owner, String role, String password, SandboxLimits limits)
            throws SQLException {
        execute(owner, """
                SET synchronous_commit = off; SET client_min_messages = warning;
                DO $$ BEGIN
                  PERFORM pg_advisory_xact_lock(%1$d, 0);
                  IF to_regrole('%2$s') IS NULL THEN CREATE ROLE %2$s LOGIN; END IF;
                  IF NOT has_database_privilege('%2$s', current_database(), 'CONNECT') THEN
                    EXECUTE format('GRANT CONNECT ON DATABASE %%I TO %2$s', current_database());
                  END IF;
                END $$""".formatted(LOCKS, role));
        Passwords.set(owner, role, password);
        if (first(owner, "SELECT has_parameter_privilege('temp_file_limit', 'SET')")
                .equals("t")) {
            execute(owner, "ALTER ROLE %s SET temp_file_limit = %s".formatted(role, kilobytes(limits.spill())));
        } else {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "Queries on postgres can spill without limit. As a superuser, run: GRANT SET ON PARAMETER temp_file_limit TO <the reporting user>");
        }
    }

    /** Leaves nothing of the last use: no table, setting or lock. */
    void reset(SandboxLimits limits) throws SQLException {
        if (!reader.getAutoCommit()) {
            reader.rollback();
            reader.setAutoCommit(true);
        }
        execute(reader, "DISCARD ALL");
        execute(reader, """
                SET search_path = %s; SET default_transaction_read_only = on; SET standard_conforming_strings = on;
                SET TimeZone = 'UTC'; SET DateStyle = 'ISO, MDY'; SET IntervalStyle = postgres; SET bytea_output = hex;
                SET extra_float_digits = 1; SET jit = off; SET synchronize_seqscans = off; SET work_mem = %s;
                SET statement_timeout = %s; SET client_connection_check_interval = '1s'""".formatted(
                        schema,
                        kilobytes(limits.workMemory()),
                        Math.min(limits.statementTime().toMillis(), Integer.MAX_VALUE)));
        reader.setAutoCommit(false);
        reader.setReadOnly(true);
        execute(
                owner,
                "DROP SCHEMA IF EXISTS %1$s CASCADE; CREATE SCHEMA %1$s; GRANT USAGE ON SCHEMA %1$s TO %2$s"
                        .formatted(schema, role));
    }

    boolean isUsable() throws SQLException {
        return owner.isValid(5) && reader.isValid(5);
    }

    void giveUp() {
        close(reader);
        try (owner) {
            execute(owner, "DROP SCHEMA IF EXISTS " + schema + " CASCADE");
        } catch (SQLException e) {
            LOG.log(System.Logger.Level.DEBUG, "The slot's next holder will drop " + schema, e);
        }
    }

    static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
        }
    }

    private static String first(Connection connection, String select) throws SQLException {
        return Jdbc.query(connection, select, row -> row.getString(1)).get(0);
    }

    private static long kilobytes(long bytes) {
        return Math.min(bytes >> 10, Integer.MAX_VALUE);
    }

    private static void close(@Nullable Connection connection) {
        try {
            if (connection != null) {
                connection.close();
            }
        } catch (SQLException e) {
            LOG.log(System.Logger.Level.DEBUG, "A sandbox's connection did not close", e);
        }
    }
}
