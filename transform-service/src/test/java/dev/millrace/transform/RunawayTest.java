package dev.millrace.transform;

import static dev.millrace.transform.TransformFixture.DATABASE;
import static dev.millrace.transform.TransformFixture.SHARED;
import static dev.millrace.transform.TransformFixture.csv;
import static dev.millrace.transform.TransformFixture.dataset;
import static dev.millrace.transform.TransformFixture.execution;
import static dev.millrace.transform.TransformFixture.failure;
import static dev.millrace.transform.TransformFixture.job;
import static dev.millrace.transform.TransformFixture.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.query.Engine;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.testing.RecordingExecution;
import dev.millrace.transform.child.ChildFolder;
import dev.millrace.transform.limit.QueryLimits;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Queries that take too much. Each fails its own job, and the engine serves the next one. */
class RunawayTest {
    private static final String ENDLESS =
            "SELECT count(*) AS n FROM generate_series(1, 200000) a(x), generate_series(1, 200000) b(y) WHERE x * 0.1 + y > 0";
    private static final TransformFixture SMALL =
            new TransformFixture(new QueryLimits(Duration.ofMinutes(1), 64L << 20, 16L << 20));

    @AfterAll
    static void stop() {
        SMALL.close();
    }

    @ParameterizedTest
    @EnumSource
    void aQueryThatTakesTooLongNamesTheTimeLimit(Engine engine) {
        try (TransformFixture hasty =
                new TransformFixture(new QueryLimits(Duration.ofMillis(300), 64L << 20, 16L << 20))) {
            assertFails(hasty, engine, ENDLESS, TransformError.TIME_LIMIT, "millrace.query.time-limit");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aResultThatOutgrowsTheDiskLimitNamesIt(Engine engine) {
        assertFails(
                SMALL,
                engine,
                "SELECT repeat('x', 1000) AS s FROM generate_series(1, 100000) a(x), generate_series(1, 100000) b(y)",
                TransformError.DISK_LIMIT,
                "millrace.query.disk-limit");
        assertServes(SMALL, engine);
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "DUCKDB"})
    void aSortThatSpillsPastTheDiskLimitNamesIt(Engine engine) {
        assertFails(SMALL, engine, sortOf(50_000_000), TransformError.DISK_LIMIT, "millrace.query.disk-limit");
        assertServes(SMALL, engine);
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "DUCKDB"})
    void aSortLargerThanMemorySpillsAndFinishes(Engine engine) {
        try (TransformFixture roomy =
                new TransformFixture(new QueryLimits(Duration.ofMinutes(1), 64L << 20, 1L << 30))) {
            assertThat(csv(roomy.run(job(query(engine, sortOf(400_000)), Map.of()))
                            .datasets()
                            .get("result")))
                    .isEqualTo("n\n400000\n");
        }
    }

    @Test
    void h2OutOfMemoryPointsToTheOtherEngines() {
        assertFails(
                SMALL, Engine.H2, sortOf(50_000_000), TransformError.MEMORY_LIMIT, "use the engine duckdb or postgres");
        assertServes(SMALL, Engine.H2);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void postgresOutOfMemoryNamesTheLimit() {
        assertFails(
                SMALL,
                Engine.POSTGRES,
                "SELECT cardinality(array_agg(x)) AS n FROM generate_series(1, 8000) a(x), generate_series(1, 8000) b(y)",
                TransformError.MEMORY_LIMIT,
                "millrace.query.memory-limit");
        await().atMost(Duration.ofSeconds(5)).until(() -> !isRunning(Engine.POSTGRES));
        assertServes(SMALL, Engine.POSTGRES);
    }

    @Test
    void duckDbOutOfMemoryNamesTheLimit() {
        assertFails(
                SMALL,
                Engine.DUCKDB,
                "SELECT len(list(x)) AS n FROM range(1000000000) r(x)",
                TransformError.MEMORY_LIMIT,
                "millrace.query.memory-limit");
        assertServes(SMALL, Engine.DUCKDB);
    }

    @ParameterizedTest
    @EnumSource
    void aSlowQueryHoldsNoOtherBackAndCanBeCancelled(Engine engine) throws Exception {
        RecordingExecution execution = execution();
        CompletableFuture<Failure> slow = start(engine, execution);
        assertServes(SHARED, engine);
        assertThat(slow).isNotDone();

        execution.cancel();

        assertThat(slow)
                .succeedsWithin(Duration.ofSeconds(5))
                .extracting(Failure::code)
                .isEqualTo(CommonError.STOPPED);
        await().atMost(Duration.ofSeconds(5)).until(() -> !isRunning(engine));
    }

    @Test
    void aCrashOfTheEngineFailsOnlyItsOwnJob() {
        CompletableFuture<Failure> doomed = start(Engine.DUCKDB, execution());

        busyChildren().forEach(ProcessHandle::destroyForcibly);

        assertThat(doomed)
                .succeedsWithin(Duration.ofSeconds(5))
                .extracting(Failure::code)
                .isEqualTo(TransformError.ENGINE_CRASHED);
        assertServes(SHARED, Engine.DUCKDB);
    }

    /** Returns once the engine is at work. */
    private static CompletableFuture<Failure> start(Engine engine, Execution execution) {
        StageRequest request = job(query(engine, ENDLESS), Map.of());
        CompletableFuture<Failure> ending = CompletableFuture.supplyAsync(
                () -> failure(() -> SHARED.run(request, execution)), task -> new Thread(task).start());
        await().pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(30))
                .until(() -> isRunning(engine));
        return ending;
    }

    private static boolean isRunning(Engine engine) {
        return engine == Engine.POSTGRES
                ? !DATABASE.database()
                        .column(
                                "SELECT pid FROM pg_stat_activity WHERE state = 'active' AND query LIKE 'COPY%generate_series%'")
                        .isEmpty()
                : !busyChildren().isEmpty();
    }

    /** Those that have a result file open. */
    private static List<ProcessHandle> busyChildren() {
        return TransformFixture.children("Guest").stream()
                .filter(child -> Stream.of(child.info().arguments().orElse(new String[0]))
                        .filter(argument -> argument.startsWith("-Djava.io.tmpdir="))
                        .map(argument -> new ChildFolder(Path.of(argument.substring(argument.indexOf('=') + 1)))
                                .work()
                                .toFile()
                                .list())
                        .anyMatch(files -> files != null && files.length > 0))
                .toList();
    }

    /** Sorts rows of 200 bytes, and counts them. */
    private static String sortOf(int rows) {
        return """
                SELECT max(place) AS n FROM (SELECT row_number() OVER (ORDER BY CAST(x AS VARCHAR) || repeat('z', 200)) AS place
                FROM generate_series(1, %d) g(x)) s""".formatted(rows);
    }

    private static void assertFails(
            TransformFixture fixture, Engine engine, String sql, TransformError code, String words) {
        Failure failure = failure(() -> fixture.run(job(query(engine, sql), Map.of())));

        assertThat(failure.getMessage()).contains(words);
        assertThat(failure.code()).isEqualTo(code);
    }

    private static void assertServes(TransformFixture fixture, Engine engine) {
        StageRequest request = job(query(engine, "SELECT a FROM input__csv"), Map.of("input", dataset("a\n1\n")));

        assertThat(csv(fixture.run(request).datasets().get("result"))).isEqualTo("a\n1\n");
    }
}
