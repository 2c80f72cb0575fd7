package dev.millrace.reporting;

import dev.millrace.model.failure.Failure;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** Statements with bound values. A list is bound as an array of text. */
public final class Jdbc {
    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    private Jdbc() {}

    public static long update(Connection connection, String sql, @Nullable Object... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            return bind(statement, values).executeLargeUpdate();
        }
    }

    public static <T> List<T> query(Connection connection, String sql, Row<T> reader, @Nullable Object... values)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql);
                ResultSet rows = bind(statement, values).executeQuery()) {
            List<T> items = new ArrayList<>();
            while (rows.next()) {
                items.add(reader.read(rows));
            }
            return items;
        }
    }

    public static PreparedStatement bind(PreparedStatement statement, @Nullable Object... values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i] instanceof List<?> list ? list.toArray(String[]::new) : values[i]);
        }
        return statement;
    }

    public static CopyManager copyApi(Connection connection) throws SQLException {
        return connection.unwrap(PGConnection.class).getCopyAPI();
    }

    /** A lost connection needs no rollback, and the pool replaces it. */
    public static void rollBack(Connection connection) throws SQLException {
        try {
            if (!connection.getAutoCommit()) {
                connection.rollback();
            }
        } catch (SQLException e) {
            if (!hasState(e, "08") && !hasState(e, "57P")) {
                throw e;
            }
        }
    }

    /** Whether an exception's SQLSTATE is this one, or belongs to this class of two characters. */
    static boolean hasState(SQLException e, String state) {
        return e.getSQLState() != null && e.getSQLState().startsWith(state);
    }

    /** For an exception that nothing in the user's data explains. */
    public static Failure failure(SQLException e) {
        boolean ours = Stream.of("22", "23", "42").anyMatch(state -> hasState(e, state));
        return ours
                ? Failure.of(e)
                : new Failure(
                        ReportingError.REPORTING_UNAVAILABLE,
                        "The reporting database is not available (%s); try again once it is".formatted(e.getMessage()),
                        e);
    }
}
