package dev.millrace.transform.duckdb;

import dev.millrace.model.failure.Failure;
import dev.millrace.sql.Nodes;
import dev.millrace.sql.SqlDialect;
import dev.millrace.sql.Token;
import dev.millrace.transform.TransformError;
import java.util.List;
import java.util.regex.Pattern;

/** Refuses what DuckDB's own settings can't. */
final class DuckGuard {
    private static final Pattern NAMES = Pattern.compile(
            "enable_logging|enable_profiling|json_execute_serialized_sql|query(_table)?", Pattern.CASE_INSENSITIVE);
    /** DuckDB reads these as spaces. */
    private static final Pattern WIDE_SPACE = Pattern.compile("[\\p{Z}\\p{Cf}]");

    private DuckGuard() {}

    /** The driver runs every statement that it is given, even when it only prepares. */
    static void checkSingle(String select) {
        if (select.contains(";") && tokens(select).stream().anyMatch(token -> token.is(";"))) {
            throw new Failure(TransformError.QUERY_FAILED, "A query is one statement; remove the semicolon");
        }
    }

    /**
     * Two table functions write files even when the configuration is locked, and DuckDB may write wherever it may read.
     * They are refused, with those that run SQL from a string and so could hide them.
     */
    static void checkFunctions(String sql) {
        if (!NAMES.matcher(sql).find()) {
            return;
        }
        List<Token> tokens = tokens(sql);
        for (int at = 0; at + 1 < tokens.size(); at++) {
            String name = tokens.get(at).name();
            if (name != null
                    && NAMES.matcher(name).matches()
                    && tokens.get(at + 1).is("(")) {
                throw new Failure(
                        TransformError.QUERY_FAILED,
                        "The function %s() is not available here; read the job's tables by name".formatted(name));
            }
        }
    }

    private static List<Token> tokens(String sql) {
        return Nodes.tokens(WIDE_SPACE.matcher(sql).replaceAll(" "), SqlDialect.DUCKDB);
    }
}
