package dev.millrace.benchmarks;

import dev.millrace.cli.stack.Service;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the providers from a file in each format, at two sizes. */
final class FileSources implements Workload {
    /**
     * @param options how Millrace publishes such a file
     * @param duckReader how DuckDB reads it, if it can without an extension
     */
    private record Kind(
            String name,
            String options,
            long largeRows,
            @Nullable String duckReader) {}

    private static final List<Kind> KINDS = List.of(
            new Kind("csv", "format: {type: csv}", 1_000_000, "read_csv('%s', all_varchar = true)"),
            new Kind("semicolons", "format: {delimiter: ';'}", 1_000_000, "read_csv('%s', all_varchar = true)"),
            new Kind("gzip", "archive: gzip", 1_000_000, "read_csv('%s', all_varchar = true)"),
            new Kind("zip", "archive: zip", 1_000_000, null),
            new Kind("jsonl", "format: {type: jsonl}", 1_000_000, "read_json('%s')"),
            new Kind("parquet", "format: {type: parquet}", 1_000_000, "read_parquet('%s')"),
            new Kind("xlsx", "format: {type: xlsx}", 200_000, null));

    @Override
    public String name() {
        return "sources";
    }

    @Override
    public void run(Bench bench, Scorecard scorecard) throws Exception {
        for (Kind kind : KINDS) {
            for (long size : List.of(10_000L, kind.largeRows())) {
                time(kind, bench.scaled(size), bench, scorecard);
            }
        }
    }

    /** Each file is made from the plain CSV, so that reading it must give that CSV again. */
    private static void time(Kind kind, long rows, Bench bench, Scorecard scorecard) throws Exception {
        String plain = "plain_" + rows;
        if (!Files.exists(bench.published(plain))) {
            publish(
                    bench,
                    plain,
                    "table: hcp, connection: " + bench.masterData(rows).name(),
                    "archive: none");
        }
        String written = kind.name() + "_" + rows;
        publish(bench, written, fileIn(plain), kind.options());

        bench.apply("{kind: Subscription, name: read, extract: [{as: hcp, %s}]}".formatted(fileIn(written)));
        Timing ours = bench.timeJob("read", Service.EXTRACT);
        scorecard.time("%s, %d rows".formatted(kind.name(), rows), ours);
        publish(bench, "again", fileIn(written), "archive: none");
        CsvDigest.requireEqual(bench.published("again"), bench.published(plain));

        String reader = kind.duckReader();
        if (reader != null) {
            String script = "duckdb -c \"COPY (FROM %s) TO '../duck.csv'\"".formatted(reader.formatted("hcp.*"));
            scorecard.peer("  DuckDB", bench.time(() -> Shell.run(bench.published(written), Map.of(), script)), ours);
        }
    }

    private static String fileIn(String folder) {
        return "file: '%s/*', connection: %s".formatted(folder, Bench.OUT);
    }

    private static void publish(Bench bench, String name, String extract, String options) throws InterruptedException {
        bench.apply("""
                kind: Subscription
                name: %1$s
                extract: [{as: hcp, %2$s}]
                publish: {%3$s, to: [{connection: %4$s, path: %1$s}]}
                """.formatted(name, extract, options, Bench.OUT));
        bench.run(name);
    }
}
