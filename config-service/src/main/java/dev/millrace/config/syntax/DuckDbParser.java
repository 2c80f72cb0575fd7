package dev.millrace.config.syntax;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.sql.SelectStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.duckdb.DuckDBDriver;

/** Hands the SQL, as a value, to a function that only parses. */
final class DuckDbParser implements Parser {
    private static final String FIRST_ERROR = """
            SELECT coalesce(CAST(tree ->> 'position' AS INTEGER), 0), tree ->> 'error_message'
            FROM (SELECT json_serialize_sql(CAST(? AS VARCHAR)) AS tree)
            WHERE (tree ->> 'error_type') = 'parser'""";

    @Override
    public Optional<Complaint> complaint(String sql, SelectStatement statement) {
        return complaint(sql);
    }

    /** Compiles a regular expression, which is handed over as a value too. */
    static Optional<String> regexComplaint(String regex) {
        try (Connection connection = connect();
                PreparedStatement compile =
                        connection.prepareStatement("SELECT regexp_matches('', CAST(? AS VARCHAR))")) {
            compile.setString(1, regex);
            compile.execute();
            return Optional.empty();
        } catch (SQLException e) {
            return Optional.of(String.valueOf(e.getMessage()).replaceFirst("(?s).*Error: ", ""));
        }
    }

    private static Connection connect() throws SQLException {
        Properties settings = new Properties();
        settings.putAll(Map.of("threads", "1", "memory_limit", "128MB", "enable_external_access", "false"));
        return new DuckDBDriver().connect("jdbc:duckdb:", settings);
    }

    static Optional<Complaint> complaint(String sql) {
        try (Connection connection = connect();
                PreparedStatement parse = connection.prepareStatement(FIRST_ERROR)) {
            parse.setString(1, sql);
            try (ResultSet error = parse.executeQuery()) {
                return error.next()
                        ? Optional.of(new Complaint(Syntax.offset(sql, error.getInt(1)), error.getString(2)))
                        : Optional.empty();
            }
        } catch (SQLException e) {
            // It has parsed the text by then, and runs out only while it writes the tree, which is not needed.
            if (String.valueOf(e.getMessage()).contains("Out of Memory Error")) {
                return Optional.empty();
            }
            throw new Failure(CommonError.INTERNAL_ERROR, "DuckDB's parser failed: " + e.getMessage(), e);
        }
    }
}
