package dev.millrace.transform.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import dev.millrace.model.failure.Failure;
import dev.millrace.store.Datasets;
import dev.millrace.store.FolderStore;
import dev.millrace.testing.RecordingExecution;
import dev.millrace.transform.TransformError;
import dev.millrace.transform.child.ChildPool;
import dev.millrace.transform.limit.QueryLimits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class DuckSessionTest {
    @TempDir
    static Path folder;

    private static Datasets datasets;
    private static ChildPool pool;

    @BeforeAll
    static void start() {
        datasets = new Datasets(new FolderStore(folder.resolve("store")));
        pool = new ChildPool(
                DuckSession.PROGRAM, new QueryLimits(Duration.ofMinutes(1), 256L << 20, 1L << 30), datasets, folder);
    }

    @AfterAll
    static void stop() {
        pool.close();
    }

    @Test
    @Timeout(30)
    void aStoreThatFailsEndsTheQueryThatWritesToIt() throws IOException {
        Datasets broken = new Datasets(new FolderStore(Files.createFile(folder.resolve("no folder"))));
        QueryLimits limits = new QueryLimits(Duration.ofMinutes(5), 256L << 20, 1L << 30);
        try (ChildPool own = new ChildPool(DuckSession.PROGRAM, limits, broken, folder);
                DuckSession duck = new DuckSession(own.open(new RecordingExecution(folder)))) {
            assertThatThrownBy(() -> duck.write("SELECT max(hash(range)) FROM range(10000000000000)", List.of("a")))
                    .hasMessageContaining("Could not write");
        }
    }

    @Test
    void aDatasetComesBackByteForByte() throws IOException {
        String rows = "#N/A,\n\"\",\" a,\"\"b\"\"\r\nZoë\"\n";
        Dataset given = new Dataset(
                List.of(Column.text("a"), Column.text("b")), List.of(part(2, rows), part(0, ""), part(1, "x, y \n")));
        try (DuckSession duck = open()) {
            Dataset written = duck.write("FROM " + duck.scan(given).sql(), List.of("A", "B"));

            assertThat(written.columnNames()).containsExactly("A", "B");
            assertThat(written.rows()).isEqualTo(3);
            assertThat(datasets.open(written.parts())).asString(UTF_8).isEqualTo(rows + "x, y \n");
        }
    }

    @Test
    void thePlannerKnowsWhichDatasetIsLarger() {
        List<Column> columns = List.of(Column.text("a"));
        try (DuckSession duck = open()) {
            String large = duck.weighted(
                    duck.scan(new Dataset(columns, List.of(part(200_000, "x\n".repeat(200_000)))))
                            .sql(),
                    200_000,
                    1);
            String small = duck.scan(new Dataset(columns, List.of(part(1, "x\n"), part(1, "y\n"))))
                    .sql();

            // DuckDB builds the hash table on the right side, and mirrors the join to put the smaller one there.
            assertThat(duck.rows("EXPLAIN FROM %s l LEFT JOIN %s s USING (c0)".formatted(large, small))
                            .get(0)
                            .get(1))
                    .contains("Join Type: LEFT");
            assertThat(duck.rows("SELECT count(*) FROM " + large)).containsExactly(List.of("200000"));
        }
    }

    @Test
    void aDatasetWithNoPartsHasNoRows() {
        try (DuckSession duck = open()) {
            String scan =
                    duck.scan(new Dataset(List.of(Column.text("a")), List.of())).sql();

            assertThat(duck.rows("SELECT count(c0) FROM " + scan)).containsExactly(List.of("0"));
        }
    }

    @Test
    void aSessionFindsNothingOfTheLastOne() {
        String scan;
        try (DuckSession duck = open()) {
            scan = duck.scan(new Dataset(List.of(Column.text("a")), List.of(part(1, "private\n"))))
                    .sql();
            duck.execute("CREATE TABLE earlier AS FROM " + scan);
        }
        try (DuckSession duck = open()) {
            assertThatThrownBy(() -> duck.rows("FROM earlier")).hasMessageContaining("earlier does not exist");
            assertThatThrownBy(() -> duck.rows("FROM " + scan)).hasMessageContaining("No files found");
        }
    }

    @Test
    void aRefusalGivesTheReasonAndLeavesTheSessionUsable() {
        try (DuckSession duck = open()) {
            assertThatThrownBy(() -> duck.rows("SELECT CAST('x' AS INTEGER)"))
                    .isInstanceOfSatisfying(
                            Failure.class, failure -> assertThat(failure.code()).isEqualTo(TransformError.QUERY_FAILED))
                    .hasMessage("Conversion Error: Could not convert string 'x' to INT32");
            assertThat(duck.describe("SELECT 1.5 AS a, 2 AS a"))
                    .containsExactly(new Column("a", "numeric(2,1)"), new Column("a", "integer"));
        }
    }

    private static DuckSession open() {
        return new DuckSession(pool.open(new RecordingExecution(folder)));
    }

    private static Part part(int count, String rows) {
        return datasets.writePart(UUID.randomUUID().toString(), out -> {
            out.write(rows.getBytes(UTF_8));
            return count;
        });
    }
}
