package dev.millrace.benchmarks;

import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.cli.stack.Service;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A rule that fills a column of a million rows from a lookup table of a million. A fifth of the rows have no match. */
final class LookupRule implements Workload {
    private static final String DATA = """
            COPY (SELECT 'key-' || n AS code, 'value-' || n AS label FROM range(%1$s) AS rows(n)) TO 'codes.csv';
            COPY (SELECT n AS id, 'key-' || n * 7919 %% (%1$s * 5 // 4) AS code, md5(n::VARCHAR) AS note FROM range(%1$s) AS rows(n)) TO 'items.csv';
            """;

    private static final String BY_HAND = """
            SET preserve_insertion_order = false;
            COPY (
              SELECT items.*, label
              FROM read_csv('items.csv', all_varchar = true) items LEFT JOIN read_csv('codes.csv', all_varchar = true) USING (code)
            ) TO 'labelled.csv';
            """;

    @Override
    public String name() {
        return "rule";
    }

    @Override
    public void run(Bench bench, Scorecard scorecard) throws Exception {
        Path folder = bench.scratch("rule");
        Files.writeString(folder.resolve("data.sql"), DATA.formatted(bench.scaled(1_000_000)));
        Shell.run(folder, Map.of(), "duckdb -bail < data.sql");
        bench.api().put(Route.to("lookup-tables", "rule_codes__t"), Body.file("text/csv", folder.resolve("codes.csv")));
        bench.api().put(Route.file("rule/items.csv"), Body.file("text/csv", folder.resolve("items.csv")));
        bench.apply("""
                kind: Subscription
                name: rule
                extract: [{file: rule/items.csv, connection: files, as: items}]
                steps: [{rules: ["label = LOOKUP('rule_codes__t', 'label', code: code)"]}]
                publish: {to: [{connection: out, path: rule}]}
                """);
        Files.writeString(folder.resolve("join.sql"), BY_HAND);
        Race.Pair times = bench.timeBeside(
                "rule", () -> Shell.run(folder, Map.of(), "duckdb -bail < join.sql"), Service.TRANSFORM);
        CsvDigest.requireEqual(bench.published("rule").resolve("items.csv"), folder.resolve("labelled.csv"));
        scorecard.time("Millrace", times.ours());
        scorecard.peer("one DuckDB join of two files", times.peer(), times.ours());
    }
}
