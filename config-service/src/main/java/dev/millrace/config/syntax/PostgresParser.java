package dev.millrace.config.syntax;

import dev.millrace.reporting.Reporting;
import dev.millrace.sql.SelectStatement;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.Set;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/**
 * Sends the SQL in a transaction that has already failed. PostgreSQL then parses it and refuses to go further, so
 * nothing in it is looked up, planned or run.
 */
record PostgresParser(Reporting reporting) implements Parser {
    private static final String IN_FAILED_TRANSACTION = "25P02";
    /** Syntax, an unsupported form, a bad escape in a string, and too deep an expression. */
    private static final Set<String> PARSER_STATE_CLASSES = Set.of("42", "0A", "22", "54");

    @Override
    public Optional<Complaint> complaint(String sql, SelectStatement statement) {
        return reporting.call(connection -> {
            connection.setAutoCommit(false);
            refusal(connection, "DO $$ BEGIN RAISE 'Only checking the syntax of a query'; END $$");
            PSQLException refusal = refusal(connection, sql);
            ServerErrorMessage error = refusal.getServerErrorMessage();
            if (IN_FAILED_TRANSACTION.equals(refusal.getSQLState())) {
                return Optional.empty();
            }
            if (error == null
                    || !PARSER_STATE_CLASSES.contains(refusal.getSQLState().substring(0, 2))) {
                throw refusal;
            }
            return Optional.of(
                    new Complaint(Syntax.offset(sql, error.getPosition() - 1), String.valueOf(error.getMessage())));
        });
    }

    private static PSQLException refusal(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
        } catch (PSQLException refusal) {
            return refusal;
        }
        throw new IllegalStateException(
                "PostgreSQL ran a statement in a failed transaction; turn the driver's autosave off");
    }
}
