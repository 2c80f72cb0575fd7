package dev.millrace.benchmarks;

import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.cli.stack.Service;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.DateFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Five tabular steps over a file of two million rows. */
final class TabularChain implements Workload {
    private static final List<String> MARKETS = List.of(
            "New York",
            "Massachusetts",
            "Florida",
            "Connecticut",
            "New Hampshire",
            "California",
            "Oregon",
            "Washington",
            "Utah",
            "Nevada",
            "Texas",
            "Oklahoma",
            "Louisiana",
            "New Mexico",
            "Illinois",
            "Ohio",
            "Wisconsin",
            "Missouri",
            "Iowa",
            "Colorado");

    /** Its author filters first, knows that the amounts are whole numbers, and needs no row order or counts. */
    private static final String BY_HAND = """
            SET preserve_insertion_order = false;
            COPY (
              SELECT Product, Market, Month, 'Plan' AS Scenario, Measures, sum(Amount) AS Amount, 2027 AS Year
              FROM (UNPIVOT (
                FROM read_csv('sales.csv', auto_detect = false, header = true, columns = {
                  Product: 'VARCHAR', Market: 'VARCHAR', Month: 'VARCHAR', Scenario: 'VARCHAR',
                  Sales: 'INTEGER', COGS: 'INTEGER', Expenses: 'INTEGER', "Operating Income": 'INTEGER'})
                WHERE Market = 'New York' AND Scenario = 'Budget'
              ) ON Sales, COGS, Expenses, "Operating Income" INTO NAME Measures VALUE Amount)
              GROUP BY ALL
            ) TO 'plan.csv';
            """;

    @Override
    public String name() {
        return "tabular-chain";
    }

    @Override
    public void run(Bench bench, Scorecard scorecard) throws Exception {
        Path folder = bench.scratch("chain");
        writeSales(folder.resolve("sales.csv"), bench.scaled(4200));
        bench.api().put(Route.file("chain/sales.csv"), Body.file("text/csv", folder.resolve("sales.csv")));
        bench.apply("""
                kind: Subscription
                name: chain
                extract: [{file: chain/sales.csv, connection: files, as: plan}]
                steps:
                  - mapHeaders: {columns: [0, 1, 2, 3, 4, 5, 6, 7], to: [Product, Market, Month, Scenario, Sales, COGS, Expenses, Operating Income]}
                  - unpivot: {fromColumn: 4, nameColumn: Measures, valueColumn: Amount, aggregate: sum}
                  - findReplace: {find: Budget, replace: Plan, columns: [3]}
                  - filter: {action: remove, any: [{column: Scenario, equals: Actual}, {column: Market, equals: New York, not: true}]}
                  - insertColumn: {name: Year, value: 2027}
                publish: {to: [{connection: out, path: chain}]}
                """);
        Files.writeString(folder.resolve("plan.sql"), BY_HAND);
        Race.Pair times = bench.timeBeside(
                "chain", () -> Shell.run(folder, Map.of(), "duckdb -bail < plan.sql"), Service.TRANSFORM);
        CsvDigest.requireEqual(bench.published("chain").resolve("plan.csv"), folder.resolve("plan.csv"));
        scorecard.time("Millrace", times.ours());
        scorecard.peer("one DuckDB query", times.peer(), times.ours(), 1.0 / 3);
    }

    /** One row for each product, market, month and scenario. */
    private static void writeSales(Path file, long products) throws IOException {
        List<String> months = List.of(new DateFormatSymbols(Locale.US).getShortMonths());
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("PROD,MKT,PER,SCEN,SLS,COGS,EXP,OPINC\n");
            for (long row = 0; row < products * 480; row++) {
                long sales = 500 + row * 37 % 400;
                long cost = 200 + row * 17 % 150;
                long expenses = 50 + row * 7 % 90;
                out.write("%s-10,%s,%s,%s,%s,%s,%s,%s\n"
                        .formatted(
                                100 + row / 480,
                                MARKETS.get((int) (row / 24 % 20)),
                                months.get((int) (row / 2 % 12)),
                                row % 2 == 0 ? "Actual" : "Budget",
                                sales,
                                cost,
                                expenses,
                                sales - cost - expenses));
            }
        }
    }
}
