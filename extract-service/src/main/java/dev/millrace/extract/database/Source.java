package dev.millrace.extract.database;

import dev.millrace.model.connection.Pseudonyms;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Execution;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * A database that extracts read.
 *
 * @param name of its connection
 * @param address tells it from other databases
 * @param catalog gives its tables, as {@link Dialect#describe} does
 */
public record Source(
        String name,
        String address,
        Dialect dialect,
        Pseudonyms pseudonyms,
        BiFunction<Session, Set<String>, List<SourceTable>> catalog,
        Lender lender) {

    public interface Lender {
        Loan lend() throws SQLException;
    }

    /** A JDBC connection in auto-commit mode that has run the dialect's setup, and the way to give it back. */
    public record Loan(Connection connection, AutoCloseable giveBack) {}

    public Session open(Execution execution) {
        try {
            return new Session(this, lender.lend(), execution);
        } catch (SQLException e) {
            boolean outage = dialect.classify(e) == SourceError.SOURCE_UNAVAILABLE;
            throw failure(outage ? SourceError.SOURCE_UNAVAILABLE : SourceError.SOURCE_LOGIN_REFUSED, e);
        }
    }

    Failure failure(SQLException thrown) {
        return failure(dialect.classify(thrown), thrown);
    }

    private Failure failure(SourceError error, SQLException thrown) {
        String reason = String.valueOf(thrown.getMessage())
                .lines()
                .findFirst()
                .orElse("")
                .replaceAll("^ERROR: |^FATAL: |^\\(conn=\\d+\\) |\\.$", "");
        String message =
                switch (error) {
                    case SOURCE_UNAVAILABLE ->
                        "Connection '%s' is not available: %s; check its url and that the server runs";
                    case SOURCE_LOGIN_REFUSED ->
                        "Connection '%s' can't log in: %s; correct its url, user or password, or ask the database's admin";
                    case SOURCE_POOLER_REFUSED ->
                        "The pooler of connection '%s' answered: %s; set its pool_mode to transaction or session, or connect directly";
                    case SOURCE_TIME_LIMIT ->
                        "Connection '%s' stopped the query: %s; have the time limit of its login raised, or read fewer rows";
                    case SOURCE_ACCESS_DENIED ->
                        "The login of connection '%s' lacks a right: %s; have SELECT granted to it";
                    default ->
                        "Connection '%s' answered: %s; check the extract's options, whose SQL is in the job's log";
                };
        return new Failure(error, message.formatted(name, reason), thrown);
    }
}
