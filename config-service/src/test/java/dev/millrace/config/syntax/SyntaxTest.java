package dev.millrace.config.syntax;

import static dev.millrace.config.ReportingFixture.DATABASE;
import static dev.millrace.config.ReportingFixture.REPORTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.query.Engine;
import dev.millrace.model.query.Output;
import dev.millrace.model.query.Query;
import dev.millrace.sql.SqlError;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SyntaxTest {
    private final Syntax syntax = new Syntax(REPORTING);

    @ParameterizedTest
    @EnumSource
    void namesTheLineAndColumnInTheUsersText(Engine engine) {
        String sql = """
                -- Accounts
                SELECT {{a_long_name}}, '😀\\"', b FROM (SELECT a, b FROM input__csv) t
                WHERE 'é' = a AND AND b""";

        assertThatThrownBy(() -> syntax.check(query(engine, sql)))
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.code()).isEqualTo(SqlError.SQL_SYNTAX))
                .hasMessageStartingWith("Line 3, column 19: syntax error");
    }

    @ParameterizedTest
    @EnumSource
    void refusesAQueryThatStopsShort(Engine engine) {
        assertThatThrownBy(() -> syntax.check(query(engine, "SELECT a FROM input__csv WHERE")))
                .hasMessageStartingWith("Line 1, column 31: ");
    }

    @ParameterizedTest
    @EnumSource
    void acceptsValidSqlOverTablesThatDoNotExist(Engine engine) {
        String sql = """
                WITH x AS (SELECT value, "Two Words" FROM later__t JOIN sales USING (key))
                SELECT * FROM (SELECT value FROM x ORDER BY 1 LIMIT {{n}})
                WHERE CAST(value AS TIMESTAMPTZ) > DATE {{since}} + INTERVAL '{{n}}' DAY; -- done""";

        assertThatCode(() -> syntax.check(query(engine, sql))).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @EnumSource
    void acceptsAListOfValuesNearTheLimitOfLength(Engine engine) {
        String sql = "SELECT a FROM job.t WHERE a IN (" + "12345, ".repeat(70_000) + "1)";

        assertThatCode(() -> syntax.check(query(engine, sql))).doesNotThrowAnyException();
    }

    @Test
    void eachEngineJudgesItsOwnDialect() {
        String duckDb = "SELECT * EXCLUDE (a) FROM (PIVOT t ON m USING sum(n)) QUALIFY row_number() OVER () = 1";
        String postgres = "SELECT j ?| ARRAY['a'] FROM t, ROWS FROM (unnest(x)) WITH ORDINALITY u";

        assertThatCode(() -> syntax.check(query(Engine.DUCKDB, duckDb))).doesNotThrowAnyException();
        assertThatCode(() -> syntax.check(query(Engine.POSTGRES, postgres))).doesNotThrowAnyException();
        assertThatThrownBy(() -> syntax.check(query(Engine.POSTGRES, duckDb))).hasMessageContaining("postgres");
    }

    @Test
    void postgresRunsNothingOfTheQuery() {
        DATABASE.database().execute("CREATE SEQUENCE calls; GRANT ALL ON calls TO PUBLIC");

        syntax.check(query(Engine.POSTGRES, "SELECT nextval('calls')"));

        assertThat(DATABASE.database().column("SELECT nextval('calls')")).containsExactly("1");
    }

    @Test
    void h2NeitherWritesAFileNorAllocatesInThisProcess(@TempDir Path folder) {
        Path file = folder.resolve("written");
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

        syntax.check(query(Engine.H2, "SELECT FILE_WRITE('x', '%s')".formatted(file)));
        long before = threads.getCurrentThreadAllocatedBytes();
        syntax.check(query(Engine.H2, "SELECT repeat('x', 900000000)"));

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(100_000_000);
        assertThat(file).doesNotExist();
    }

    private static Query query(Engine engine, String sql) {
        return new Query(
                "q",
                null,
                null,
                null,
                engine,
                null,
                sql,
                null,
                List.of(),
                List.of(),
                new Output("result", null, null),
                false,
                false);
    }
}
