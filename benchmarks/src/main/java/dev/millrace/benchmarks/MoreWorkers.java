package dev.millrace.benchmarks;

import dev.millrace.cli.stack.Service;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Jobs a minute with one and with several extract workers, on sources that take two seconds to answer. */
final class MoreWorkers implements Workload {
    private static final int SEVERAL = 3;
    private static final int SUBSCRIPTIONS = 24;
    /** Only eight jobs may use one connection at once. */
    private static final int SOURCES = 3;

    @Override
    public String name() {
        return "workers";
    }

    @Override
    public void run(Bench bench, Scorecard scorecard) throws Exception {
        double one = jobsAMinute(bench, 1);
        double several = jobsAMinute(bench, SEVERAL);
        scorecard.figure("1 extract worker", one, "jobs a minute");
        scorecard.figure(SEVERAL + " extract workers", several, "jobs a minute");
        scorecard.figure("gain", several / one, "x");
    }

    private static double jobsAMinute(Bench main, int workers) throws Exception {
        try (Bench bench = main.another("workers-" + workers, Map.of(Service.EXTRACT, workers))) {
            List<String> names = new ArrayList<>();
            for (int number = 0; number < SUBSCRIPTIONS; number++) {
                Source source =
                        bench.source("slow_" + number % SOURCES, "CREATE VIEW t AS SELECT 1 AS a FROM pg_sleep(2)");
                String name = "slow_" + number;
                bench.apply("""
                        kind: Subscription
                        name: %s
                        extract: [{table: t, connection: %s}]
                        publish: {to: [{connection: out, path: %1$s}]}
                        """.formatted(name, source.name()));
                names.add(name);
            }
            long rounds = bench.scaled(3);
            bench.runSideBySide(names, 1);
            Timing timing = Timing.of(() -> bench.runSideBySide(names, rounds), List.of());
            for (String name : names) {
                if (!Files.readString(bench.published(name).resolve("t.csv")).equals("a\n1\n")) {
                    throw new IllegalStateException(name + " published the wrong rows");
                }
            }
            return 60 * SUBSCRIPTIONS * rounds / timing.seconds();
        }
    }
}
