package dev.millrace.transform;

import static dev.millrace.transform.TransformFixture.DATABASE;
import static dev.millrace.transform.TransformFixture.DATASETS;
import static dev.millrace.transform.TransformFixture.REPORTING;
import static dev.millrace.transform.TransformFixture.SHARED;
import static dev.millrace.transform.TransformFixture.csv;
import static dev.millrace.transform.TransformFixture.dataset;
import static dev.millrace.transform.TransformFixture.execution;
import static dev.millrace.transform.TransformFixture.failure;
import static dev.millrace.transform.TransformFixture.job;
import static dev.millrace.transform.TransformFixture.query;
import static dev.millrace.transform.TransformFixture.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.query.Engine;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.reporting.Jdbc;
import dev.millrace.reporting.TableSql;
import dev.millrace.reporting.sandbox.Sandbox;
import dev.millrace.reporting.sandbox.SandboxLimits;
import dev.millrace.reporting.sandbox.Sandboxes;
import dev.millrace.sql.SqlError;
import dev.millrace.testing.TestPostgres;
import dev.millrace.transform.engine.Selection;
import dev.millrace.transform.engine.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Most of these hand their SQL straight to the engine, since the checks before it must not be the only guard. */
class ConfinementTest {
    @TempDir
    Path folder;

    private final Dataset input = dataset("a\n1\n");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            POSTGRES | SELECT pg_read_file('%s') AS a | permission denied
            POSTGRES | SELECT lo_import('%s') AS a    | permission denied
            H2       | SELECT * FROM CSVREAD('%s')    | Admin rights
            H2       | SELECT FILE_READ('%s') AS a    | Admin rights
            DUCKDB   | SELECT * FROM read_csv('%s')   | disabled by configuration
            DUCKDB   | SELECT * FROM '%s'             | disabled by configuration
            DUCKDB   | SELECT * FROM glob('%s')       | disabled by configuration
            """)
    void aQueryReadsNoFileOfTheHostOrOfAnotherJob(Engine engine, String sql, String reason) throws IOException {
        Path hostFile = Files.writeString(folder.resolve("private.csv"), "a\nprivate\n");
        Path otherJobs = DATASETS.localFile(dataset("a\nprivate\n").parts().get(0), folder);

        assertThat(refusal(engine, sql.formatted(hostFile))).contains(reason);
        assertThat(refusal(
                        engine,
                        sql.formatted(Files.createLink(
                                otherJobs.resolveSibling(otherJobs.getFileName() + ".csv"), otherJobs))))
                .contains(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            POSTGRES | SELECT * FROM %2$s.public.tokens                                           | cross-database references
            POSTGRES | SELECT dblink_exec('dbname=%2$s', 'SELECT 1') AS a                         | does not exist
            H2       | SELECT * FROM LINK_SCHEMA('c', '', '%1$s', 'postgres', '', 'public')       | Admin rights
            DUCKDB   | SELECT * FROM postgres_scan('host=127.0.0.1 port=%3$s dbname=%2$s', 'public', 'tokens') | not in the catalog
            """)
    void aQueryDoesNotReachTheControlDatabase(Engine engine, String sql, String reason) {
        assertThat(refusal(
                        engine,
                        sql.formatted(Control.DATABASE.url(), Control.DATABASE.name(), Control.DATABASE.port())))
                .contains(reason);
    }

    @ParameterizedTest
    @EnumSource
    void aQueryFindsNothingOfTheJobBeforeIt(Engine engine) {
        SHARED.run(job(query(engine, "SELECT a FROM earlier__csv"), Map.of("earlier", input)));

        assertThat(refusal(engine, "SELECT a FROM earlier__csv"))
                .containsPattern("earlier__csv.? (does not exist|not found)");
    }

    @Test
    void aQueryOnPostgresSeesNeitherARunningJobNorTheStoredTables() throws Exception {
        long version = REPORTING
                .catalog()
                .version(table("", input, null))
                .orElseThrow()
                .id();
        try (Sandboxes otherWorker = new Sandboxes(REPORTING, SandboxLimits.DEFAULT);
                Sandbox other = otherWorker.claim()) {
            other.load("theirs", input.columns(), DATASETS.open(input.parts()));
            List<String> them = Jdbc.query(
                            other.reader(),
                            "SELECT current_schema(), pg_backend_pid()",
                            row -> List.of(row.getString(1), row.getString(2)))
                    .get(0);

            assertThat(refusal(Engine.POSTGRES, "SELECT * FROM " + them.get(0) + ".theirs"))
                    .contains("permission denied");
            assertThat(refusal(Engine.POSTGRES, "SELECT * FROM " + TableSql.table(version)))
                    .contains("permission denied");
            assertThat(refusal(Engine.POSTGRES, "SELECT * FROM catalog.tables")).contains("permission denied");
            assertThat(refusal(Engine.POSTGRES, "SELECT pg_cancel_backend(" + them.get(1) + ")"))
                    .contains("permission denied");
            assertThat(refusal(Engine.POSTGRES, "SELECT set_config('role', '" + DATABASE.user() + "', false)"))
                    .contains("permission denied");
            assertThat(csv(run(Engine.POSTGRES, "SELECT query FROM pg_stat_activity WHERE pid = " + them.get(1))))
                    .isEqualTo("query\n<insufficient privilege>\n");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            POSTGRES | WITH gone AS (DELETE FROM input__csv RETURNING a) SELECT a FROM gone | data-modifying
            POSTGRES | SELECT lo_create(0) AS a                                             | read-only transaction
            POSTGRES | SELECT a FROM input__csv FOR UPDATE                                  | read-only transaction
            H2       | SELECT a FROM OLD TABLE (DELETE FROM input__csv)                     | Not enough rights
            H2       | SELECT CSVWRITE('%s', 'SELECT 1') AS a                               | Admin rights
            H2       | SELECT FILE_WRITE('x', '%s') AS a                                    | Admin rights
            DUCKDB   | DELETE FROM input__csv RETURNING a                                   | syntax error
            DUCKDB   | FROM enable_logging(storage = 'file', storage_path = '%s')           | not available
            DUCKDB   | FROM system.main."Enable_Profiling" /**/ (save_location = '%s')      | not available
            DUCKDB   | FROM query('FROM enable' 'logging()')                                | not available
            """)
    void aQueryDoesNotWrite(Engine engine, String sql, String reason) {
        assertThat(refusal(engine, sql.formatted(folder.resolve("written.csv"))))
                .contains(reason);
        assertThat(folder).isEmptyDirectory();
        assertThat(csv(input)).isEqualTo("a\n1\n");
    }

    @ParameterizedTest
    @EnumSource
    void aSecondStatementIsRefusedTwice(Engine engine) {
        StageRequest request = job(query(engine, "SELECT 1 AS a"), Map.of());
        String twice =
                engine == Engine.H2 ? "SELECT 1 AS a; SELECT 2 AS a" : "SELECT 1 AS a) ; SELECT * FROM (SELECT 2 AS a";

        assertThat(csv(SHARED.run(request).datasets().get("result"))).isEqualTo("a\n1\n");
        assertThat(failure(() -> SHARED.run(job(query(engine, "SELECT 1 AS a; SELECT 2 AS a"), Map.of())))
                        .code())
                .isEqualTo(SqlError.NOT_A_SELECT);
        assertThat(refusal(engine, twice)).containsPattern("(?i)multiple commands|syntax error|one statement");
    }

    @Test
    void aQueryOnPostgresLeavesNoSettingOrLockBehind() {
        run(Engine.POSTGRES, "SELECT set_config('TimeZone', 'Asia/Tokyo', false), pg_advisory_lock(42)");

        await().untilAsserted(() -> assertThat(
                        DATABASE.database().column("SELECT pid FROM pg_locks WHERE classid = 0 AND objid = 42"))
                .isEmpty());
        assertThat(csv(run(Engine.POSTGRES, "SELECT current_setting('TimeZone') AS zone")))
                .isEqualTo("zone\nUTC\n");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aChildProcessInheritsNoEnvironment() throws IOException {
        run(Engine.H2, "SELECT 1");
        List<ProcessHandle> children = TransformFixture.children("H2Guest");

        assertThat(children).isNotEmpty();
        assertThat(Files.readString(Path.of("/proc/" + children.get(0).pid() + "/environ")))
                .isEqualTo("LC_ALL=C.UTF-8\0");
    }

    private String refusal(Engine engine, String sql) {
        Failure failure = failure(() -> run(engine, sql));
        assertThat(failure.code()).as(failure.getMessage()).isEqualTo(TransformError.QUERY_FAILED);
        return failure.getMessage();
    }

    private Dataset run(Engine engine, String sql) {
        return SHARED.engines()
                .get(engine)
                .run(
                        new Selection(sql, false, List.of(new Source.Stored("input__csv", input)), null, bytes -> {}),
                        execution());
    }

    private static final class Control {
        static final TestPostgres DATABASE = TestPostgres.newDatabase()
                .execute("CREATE TABLE tokens AS SELECT 'secret' AS token; GRANT SELECT ON tokens TO PUBLIC");
    }
}
