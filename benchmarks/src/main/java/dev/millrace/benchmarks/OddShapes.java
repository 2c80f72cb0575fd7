package dev.millrace.benchmarks;

import static java.util.stream.Collectors.joining;

import dev.millrace.cli.stack.Service;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Files and steps of the shapes that show up a cost for each column, step or file, each beside one DuckDB query. */
final class OddShapes implements Workload {
    /**
     * @param cells SQL over the row's number {@code n}
     * @param byHand what the steps make of the table {@code input}
     */
    private record Shape(String name, int files, long rows, String cells, String steps, String byHand) {}

    private static final List<Shape> SHAPES = List.of(
            new Shape(
                    "500 columns, unpivoted and pivoted",
                    1,
                    4_000,
                    list(500, column -> "(n * %1$s) %% 1000 AS m%1$s".formatted(column)),
                    "{unpivot: {fromColumn: m0, nameColumn: name, valueColumn: v}}, {pivot: {nameColumn: name, valueColumn: v}}",
                    "PIVOT (UNPIVOT input ON COLUMNS(* EXCLUDE (n))) ON name IN (%s) USING first(value)"
                            .formatted(list(500, "'m%s'"::formatted))),
            new Shape(
                    "cells of 22 KB, sorted",
                    1,
                    4_000,
                    "repeat(md5(n::VARCHAR) || ' #one, two; ', 500) AS body",
                    "{sort: {by: [body]}}",
                    "FROM input ORDER BY body"),
            new Shape(
                    "one key in nine rows of ten, distinct",
                    1,
                    1_000_000,
                    "if(n % 10 = 0, n, 0) AS code",
                    "{distinct: {columns: [code]}}",
                    "SELECT min(n::BIGINT) AS n, code FROM input GROUP BY code"),
            new Shape(
                    "30 filters",
                    1,
                    1_000_000,
                    "md5(n::VARCHAR) AS note",
                    list(30, "{filter: {action: remove, any: [{column: n, equals: %s}]}}"::formatted),
                    "FROM input WHERE n::BIGINT >= 30"),
            new Shape(
                    "1,000 files",
                    1_000,
                    20_000,
                    "md5(n::VARCHAR) AS note",
                    "{insertColumn: {name: kind, value: a}}",
                    "SELECT *, 'a' AS kind FROM input"));

    @Override
    public String name() {
        return "shapes";
    }

    @Override
    public void run(Bench bench, Scorecard scorecard) throws Exception {
        for (Shape shape : SHAPES) {
            String name = "shape_" + SHAPES.indexOf(shape);
            Path folder = Files.createDirectories(bench.published(name));
            duck(
                    folder,
                    "COPY (SELECT n, %s, n %% %s AS file FROM range(%s) AS rows(n)) TO 'in' (FORMAT csv, PARTITION_BY file)"
                            .formatted(shape.cells(), shape.files(), bench.scaled(shape.rows())));
            bench.apply("""
                    kind: Subscription
                    name: %1$s
                    extract: [{file: '%1$s/in/*/*.csv', connection: out, as: ours}]
                    steps: [%2$s]
                    publish: {to: [{connection: out, path: %1$s}]}
                    """.formatted(name, shape.steps()));
            Race.Pair times =
                    bench.timeBeside(name, () -> duck(folder, """
                    CREATE VIEW input AS FROM read_csv('in/*/*.csv', all_varchar = true, hive_partitioning = false);
                    COPY (%s) TO 'theirs.csv'""".formatted(shape.byHand())), Service.TRANSFORM);
            CsvDigest.requireEqual(folder.resolve("ours.csv"), folder.resolve("theirs.csv"));
            scorecard.time(shape.name(), times.ours());
            scorecard.peer("  DuckDB", times.peer(), times.ours());
        }
    }

    private static void duck(Path folder, String script) throws Exception {
        Files.writeString(folder.resolve("script.sql"), script);
        Shell.run(folder, Map.of(), "duckdb -bail < script.sql");
    }

    private static String list(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(joining(", "));
    }
}
