package dev.millrace.transform;

import static dev.millrace.transform.TransformFixture.csv;
import static dev.millrace.transform.TransformFixture.failure;
import static dev.millrace.transform.TransformFixture.job;
import static dev.millrace.transform.TransformFixture.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.query.Engine;
import dev.millrace.transform.limit.QueryLimits;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The reserve is more than any disk has, so every disk is nearly full. The disk limit bounds what a failing test writes. */
@EnabledOnOs(OS.LINUX)
class DiskReserveTest {
    private static final TransformFixture CRAMPED =
            new TransformFixture(new QueryLimits(Duration.ofMinutes(1), 64L << 20, 1L << 30, 1L << 60));
    private static final String SORT = """
            SELECT max(place) AS n FROM (SELECT row_number() OVER (ORDER BY CAST(x AS VARCHAR) || repeat('z', 200)) AS place
            FROM generate_series(1, %d) g(x)) s""";

    @AfterAll
    static void stop() {
        CRAMPED.close();
    }

    @ParameterizedTest
    @CsvSource({"POSTGRES, the reporting database's disk", "DUCKDB, this worker's disk"})
    void aQueryThatSpillsIsStoppedLongBeforeItsLimit(Engine engine, String disk) {
        assertStopped(engine, SORT.formatted(50_000_000), disk);
    }

    @ParameterizedTest
    @EnumSource
    void soIsALargeResult(Engine engine) {
        assertStopped(
                engine,
                "SELECT repeat('x', 1000) AS s FROM generate_series(1, 10000) a(x), generate_series(1, 10000) b(y)",
                "this worker's disk");
    }

    @Test
    void aSlowQueryThatWritesLittleGoesOn() {
        assertThat(
                        run(
                                CRAMPED,
                                "SELECT count(*) AS n FROM generate_series(1, 3000) a(x), generate_series(1, 3000) b(y) WHERE x * 0.1 + y > 0"))
                .isEqualTo("n\n9000000\n");
    }

    @Test
    void aQuerySpillsWhileTheReserveIsFree() {
        try (TransformFixture roomy =
                new TransformFixture(new QueryLimits(Duration.ofMinutes(1), 64L << 20, 1L << 30, 1L << 20))) {
            assertThat(run(roomy, SORT.formatted(600_000))).isEqualTo("n\n600000\n");
        }
    }

    private static String run(TransformFixture fixture, String sql) {
        return csv(fixture.run(job(query(Engine.POSTGRES, sql), Map.of()))
                .datasets()
                .get("result"));
    }

    private static void assertStopped(Engine engine, String sql, String disk) {
        assertThat(failure(() -> CRAMPED.run(job(query(engine, sql), Map.of()))))
                .hasMessageContainingAll(disk, "millrace.query.disk-reserve")
                .hasFieldOrPropertyWithValue("code", TransformError.DISK_LIMIT);
    }
}
