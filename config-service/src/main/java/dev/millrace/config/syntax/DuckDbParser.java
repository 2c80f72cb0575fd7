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
        Properties settings = new Properties();
        settings.putAll(Map.of("threads", "1", "memory_limit", "128MB", "enable_external_access", "false"));
        try (Connection connection = new DuckDBDriver().connect("jdbc:duckdb:", settings);
                PreparedStatement parse = connection.prepareStatement(FIRST_ERROR)) {
            parse.setString(1, sql);
            try (ResultSet error = parse.executeQuery()) {
                return error.next()
                        ? Optional.of(new Complaint(Syntax.offset(sql, error.getInt(1)), error.getString(2)))
                        : Optional.empty();
            }
        } catch (SQLException e) {
            throw new Failure(CommonError.INTERNAL_ERROR, "DuckDB's parser failed: " + e.getMessage(), e);
        }
    }
}
